# Stands for an autoscaled google_compute_instance_group_manager: its output is unknown until apply.
resource "terraform_data" "manager" {
  input = "https://www.googleapis.com/compute/v1/projects/demo/zones/us-west1-a/instanceGroupManagers/shop"
}

locals {
  update_autoscaling = ["compute", "instance-groups", "managed", "update-autoscaling", terraform_data.manager.output]
}

module "office_hours" {
  source = "./gcops"
  create = concat(local.update_autoscaling, [
    "--set-schedule=office-hours",
    "--schedule-cron=0 8 * * MON-FRI",
    "--schedule-time-zone=Europe/Paris",
    "--schedule-duration-sec=36000",
    "--schedule-min-required-replicas=5",
  ])
  destroy = concat(local.update_autoscaling, ["--remove-schedule=office-hours"])
}
