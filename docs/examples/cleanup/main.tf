# Stands for a google_compute_network: its output is unknown until apply.
resource "terraform_data" "network" {
  input = { project = "demo", name = "shop" }
}

module "firewall_cleanup" {
  source      = "./gcops"
  environment = { CLOUDSDK_CORE_PROJECT = terraform_data.network.output.project, NETWORK = terraform_data.network.output.name }
  destroy = ["-c", <<-SCRIPT
    set -eu
    rules=$(gcloud compute firewall-rules list --filter="name~^k8s- AND network~/$NETWORK\$" --format='value(name)')
    [ -z "$rules" ] || gcloud compute firewall-rules delete $rules --quiet
  SCRIPT
  ]
}
