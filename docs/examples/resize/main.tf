# Stands for the resource that creates the group. Its id, and so the name, is unknown until apply.
resource "null_resource" "group" {}

locals {
  group = null_resource.group.id == "" ? "" : "web"
}

module "gcops" {
  source = "./gcops/binary"
}

resource "null_resource" "resize" {
  provisioner "local-exec" {
    interpreter = module.gcops.interpreter
    command     = <<-SCRIPT
      set -e
      size=$(gcloud compute instance-groups managed describe ${local.group} --zone=us-central1-a --format='value(targetSize)')
      if [ "$size" -lt 3 ]; then
        gcloud compute instance-groups managed resize ${local.group} --zone=us-central1-a --size=3
      fi
    SCRIPT
  }
}
