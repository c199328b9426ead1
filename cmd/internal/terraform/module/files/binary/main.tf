locals {
  words    = jsondecode(templatefile("${path.module}/interpreter.tftpl", { at = "${path.module}/" }))
  launcher = slice(local.words, 0, length(local.words) - 2)
  wanted   = local.words[length(local.launcher)]

  # Terraform 0.12 has no conditions, so a file that cannot exist carries the message.
  path = fileexists(local.wanted) ? local.wanted : file("${local.wanted} is missing. Add this machine's platform with gcops terraform init")
}

output "interpreter" {
  description = "The interpreter of a local-exec provisioner. It works in any working_dir, and without the executable bit."
  value       = concat(local.launcher, [abspath(local.path), "-c"])
}

output "program" {
  description = "The first words of an external data source's program. They work without the executable bit."
  value       = concat(local.launcher, [local.path])
}

output "path" {
  description = "The vendored gcops for this machine, from the root module."
  value       = local.path
}
