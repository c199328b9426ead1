variable "create" {
  description = "The command to run on creation, one word to an element and without \"gcloud\". It runs again when it changes."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "destroy" {
  description = "The command to run on destruction, and before create runs again. It is kept in state."
  type        = list(string)
  default     = []
  nullable    = false
}

variable "triggers" {
  description = "Any value. When it changes, destroy and create run again."
  type        = any
  default     = null
}

variable "rerun" {
  description = "Any value. When it changes, create runs again and destroy does not."
  type        = any
  default     = null
}

variable "environment" {
  description = "Variables added to Terraform's environment. With a destroy command, they are kept in state."
  type        = map(string)
  default     = {}
  nullable    = false
}

variable "credentials" {
  description = "A credential file's path or text, used in place of those in Terraform's environment. With a destroy command, a path."
  type        = string
  default     = null

  validation {
    condition     = try(trimspace(var.credentials) != "", true)
    error_message = "credentials is empty. To use the ones in Terraform's environment, leave it out or set it to null."
  }
}

variable "binary" {
  description = "A gcops to use in place of the vendored one: a name on PATH, or a path from the root module."
  type        = string
  default     = null
}
