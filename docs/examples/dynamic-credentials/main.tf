# Stands for a google_compute_instance_group_manager: its output is unknown until apply.
resource "terraform_data" "manager" {
  input = "https://www.googleapis.com/compute/v1/projects/demo/zones/us-central1-a/instanceGroupManagers/web"
}

variable "tfc_gcp_dynamic_credentials" {
  type = object({
    default = object({ credentials = string })
    aliases = map(object({ credentials = string }))
  })
}

module "capacity" {
  source      = "./gcops"
  credentials = var.tfc_gcp_dynamic_credentials.aliases["PROD"].credentials
  create      = ["compute", "instance-groups", "managed", "resize", terraform_data.manager.output, "--size=5"]
  destroy     = ["compute", "instance-groups", "managed", "resize", terraform_data.manager.output, "--size=1"]
}
