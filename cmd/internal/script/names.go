package script

import "slices"

// Plugin is the name under which kubectl asks for a token.
const Plugin = "gke-gcloud-auth-plugin"

// DockerHelper is the name under which Docker asks for a token.
const DockerHelper = "docker-credential-gcloud"

// Names are the programs that the binary is. In a script, and in whatever it runs, each of them is gcops.
var Names = []string{
	"gcops",
	"gcloud",
	"gsutil",
	Plugin,
	DockerHelper,
}

func isOwnName(name string) bool { return slices.Contains(Names, name) }
