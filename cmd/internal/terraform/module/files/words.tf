# How a command reaches gcops.

locals {
  binary          = coalesce(var.binary, "${path.module}/binary/")
  planners_binary = try(reverse(jsondecode(templatefile("${path.module}/binary/interpreter.tftpl", { at = "${path.module}/binary/./" })))[1], null)

  # The words travel in the environment, because Terraform prints a failed command even when it is sensitive.
  # They go in pieces, because a system limits the size of one variable.
  json = { create = jsonencode(var.create), destroy = jsonencode(var.destroy) }
  words = {
    for name, json in local.json : name => {
      variables = { for at in range(0, length(json), 20000) : "GCOPS_WORDS_${at}" => substr(json, at, 20000) }
      expansion = "\"${join("", formatlist("$GCOPS_WORDS_%d", range(0, length(json), 20000)))}\""
    }
  }
  fits = max(length(local.json.create), length(local.json.destroy)) <= 500000

  create_environment = merge(var.environment, local.sign_in, local.words.create.variables)
}
