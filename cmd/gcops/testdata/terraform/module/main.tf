variable "create" { default = null }
variable "destroy" { default = null }
variable "triggers" { default = null }
variable "rerun" { default = null }
variable "environment" { default = null }
variable "credentials" { default = null }
variable "binary" { default = null }
variable "enabled" { default = true }

# Joins create as one more word.
variable "secret" {
  default   = null
  sensitive = true
}

# Joins destroy as one more word.
variable "destroy_secret" {
  default   = null
  sensitive = true
}

module "command" {
  source = "./gcops"
  count  = var.enabled ? 1 : 0

  create      = nonsensitive(var.secret == null) ? var.create : concat(var.create, [var.secret])
  destroy     = nonsensitive(var.destroy_secret == null) ? var.destroy : concat(var.destroy, [var.destroy_secret])
  triggers    = var.triggers
  rerun       = var.rerun
  environment = var.environment
  credentials = var.credentials
  binary      = var.binary
}

output "id" {
  value = one(module.command[*].id)
}
