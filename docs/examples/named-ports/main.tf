# Stands for a google_container_cluster: its output is unknown until apply.
resource "terraform_data" "cluster" {
  input = { project = "demo", location = "us-central1", name = "prod" }
}

# Stands for the cluster's google_container_node_pool resources.
variable "pools" {
  type    = list(string)
  default = ["apps"]
}

resource "terraform_data" "pool" {
  for_each = toset(var.pools)
}

locals {
  cluster = terraform_data.cluster.output
}

locals {
  http_port = [
    "--project=${local.cluster.project}", "--location=${local.cluster.location}", "--cluster=${local.cluster.name}",
    "--named-ports=http:30000",
  ]
}

module "http_port" {
  source   = "./gcops"
  create   = concat(["compute", "instance-groups", "add-named-ports"], local.http_port)
  destroy  = concat(["compute", "instance-groups", "remove-named-ports"], local.http_port)
  triggers = [terraform_data.cluster.id]
  rerun    = [for pool in terraform_data.pool : pool.id]
}
