# A configuration as it stands before gcops.

resource "terraform_data" "group" {
  input = "web"
}

resource "terraform_data" "size" {
  input = terraform_data.group.output

  provisioner "local-exec" {
    command     = "gcloud compute instance-groups managed resize ${self.input} --zone=us-central1-a --size=5"
    working_dir = ".."
  }

  provisioner "local-exec" {
    when        = destroy
    working_dir = ".."
    interpreter = ["/usr/bin/env", "bash", "-c"]
    command     = <<-SCRIPT
      size=$(gcloud compute instance-groups managed describe ${self.input} --zone=us-central1-a --format='value(targetSize)')
      gcloud compute instance-groups managed resize ${self.input} --zone=us-central1-a --size=$((size - 4))
    SCRIPT
  }
}
