terraform {
  required_version = ">= 1.8"
}

# The provisioners choose the binary themselves, because only they are sure to be evaluated on the machine that applies.

# A mistake in destroy would otherwise show only when there is something to clean up.
resource "terraform_data" "destroy_check" {
  triggers_replace = sha256(jsonencode(local.stored.destroy))

  provisioner "local-exec" {
    quiet       = true
    interpreter = jsondecode(templatefile("${path.module}/binary/interpreter.tftpl", { at = local.binary }))
    command     = local.destroys ? "gcops check --words=${local.words.destroy.expansion}" : "true"
    environment = local.words.destroy.variables
  }
}

resource "terraform_data" "command" {
  depends_on = [terraform_data.destroy_check]

  triggers_replace = local.digests.command
  input            = local.stored

  lifecycle {
    precondition {
      condition     = length(var.create) > 0 || local.destroys
      error_message = "There is nothing to run. Set create, destroy or both."
    }
    precondition {
      condition     = length(var.create) > 0 || !local.reruns
      error_message = "rerun repeats create, which is not set."
    }
    precondition {
      condition     = !local.destroys || !issensitive(jsonencode([var.destroy, var.environment]))
      error_message = "With a destroy command, destroy and environment are kept in state, so they cannot hold a sensitive value. Put secrets in Terraform's own environment; wrap anything else in nonsensitive()."
    }
    precondition {
      condition     = !local.destroys || local.holds_no_credentials # a failed condition prints the values that it names
      error_message = "With a destroy command, destroy and environment are kept in state, so they cannot hold credentials. Put them in Terraform's own environment, or pass a file's path as credentials."
    }
    precondition {
      condition     = !local.destroys || local.credentials_storable
      error_message = "With a destroy command, credentials must be the path of a file that exists, because a key would be kept in state. Pass a path, or set GOOGLE_CREDENTIALS in Terraform's own environment."
    }
    precondition {
      condition     = !local.destroys || !can(regex(local.absolute_path, var.binary))
      error_message = "With a destroy command, binary is kept in state, so it cannot be an absolute path. Use a name on PATH or a path from the root module."
    }
    precondition {
      condition     = var.binary != null || try(fileexists(local.planners_binary), true)
      error_message = "There is no gcops for this machine: ${basename(coalesce(local.planners_binary, "."))} is missing. Add its platform with gcops terraform init."
    }
    precondition {
      condition     = local.fits
      error_message = "create and destroy may each have 500,000 characters as JSON. Put a longer script in a file, and run that."
    }
  }

  provisioner "local-exec" {
    quiet       = true
    interpreter = jsondecode(templatefile("${path.module}/binary/interpreter.tftpl", { at = local.binary }))
    command     = length(var.create) > 0 ? "gcops --argv ${local.words.create.expansion}" : "true"
    environment = local.create_environment
  }

  # This repeats what words.tf does, because a destroy provisioner cannot read a local.
  provisioner "local-exec" {
    when        = destroy
    quiet       = true
    interpreter = jsondecode(templatefile("${path.module}/binary/interpreter.tftpl", { at = coalesce(self.input.binary, "${path.module}/binary/") }))
    command = (
      self.input.version > 1 ? "echo 'A newer gcops module wrote this state. Vendor that one again.' >&2; exit 1" :
      length(self.input.destroy) == 0 ? "true" :
      "gcops --argv \"${join("", formatlist("$GCOPS_WORDS_%d", range(0, length(jsonencode(self.input.destroy)), 20000)))}\""
    )
    environment = merge(self.input.environment, {
      for at in range(0, length(jsonencode(self.input.destroy)), 20000) : "GCOPS_WORDS_${at}" => substr(jsonencode(self.input.destroy), at, 20000)
    })
  }
}

output "id" {
  description = "Changes each time that create has run."
  value       = local.reruns ? "${terraform_data.command.id}/${terraform_data.rerun.id}" : terraform_data.command.id
}
