# Stands for whatever creates the instances: its output is unknown until apply.
resource "terraform_data" "role" {
  input = "web"
}

module "gcops" {
  source = "./gcops/binary"
}

data "external" "instances" {
  program = concat(module.gcops.program, ["external", "compute", "instances", "list"])
  query = {
    filter = "labels.role=${terraform_data.role.output}"
    format = "json(name,networkInterfaces[].networkIP)"
  }
}

output "addresses" {
  value = { for vm in jsondecode(data.external.instances.result.stdout) : vm.name => vm.networkInterfaces[0].networkIP }
}
