# Stands for a registry module: it looks for gcloud on PATH at each step, and asks about the SDK.

data "external" "sdk" {
  program = ["/bin/sh", "-c", "gcloud version --format=json"]
}

resource "terraform_data" "size" {
  provisioner "local-exec" {
    command = <<-SCRIPT
      set -e
      case $(gcloud components list --quiet --filter='state.name!="Not Installed"' --format="csv[no-heading,terminator=','](id)") in
        *beta,*) gcloud components install beta gke-gcloud-auth-plugin --quiet ;;
        *) exit 1 ;;
      esac
      gcloud components update --quiet
      gke-gcloud-auth-plugin --help
      /bin/bash gcloud compute instance-groups managed resize web --zone=us-central1-a --size=5
    SCRIPT
  }

  provisioner "local-exec" {
    when    = destroy
    command = "gcloud info && gcloud compute instance-groups managed resize web --zone=us-central1-a --size=1"
  }
}

output "sdk" {
  value = data.external.sdk.result["Google Cloud SDK"]
}
