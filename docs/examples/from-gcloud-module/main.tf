# Stands for a google_compute_instance: its output is unknown until apply.
resource "terraform_data" "instance" {
  input = "web-2"
}

module "tag" {
  source  = "./gcops"
  create  = ["-c", "gcloud compute instances add-tags ${terraform_data.instance.output} --zone=us-central1-a --tags=canary"]
  destroy = ["-c", "gcloud compute instances remove-tags ${terraform_data.instance.output} --zone=us-central1-a --tags=canary"]
}
