# Replacing the command would run destroy, so a second resource repeats create.

locals {
  reruns    = nonsensitive(sensitive(var.rerun != null))
  this_plan = [plantimestamp(), local.digests.rerun]
}

# The plan that made the command, in which create has run already.
resource "terraform_data" "first_run" {
  triggers_replace = terraform_data.command.id
  input            = local.this_plan

  lifecycle {
    ignore_changes = [input]
  }
}

resource "terraform_data" "rerun" {
  triggers_replace = local.digests.rerun

  provisioner "local-exec" {
    quiet       = true
    interpreter = jsondecode(templatefile("${path.module}/binary/interpreter.tftpl", { at = local.binary }))
    command     = local.reruns && terraform_data.first_run.output != local.this_plan ? "gcops --argv ${local.words.create.expansion}" : "true"
    environment = local.create_environment
  }
}
