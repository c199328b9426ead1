package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// kubeconfigOf is a kubeconfig of that many clusters, each with a certificate of a real one's size.
func kubeconfigOf(count int) string {
	random := rand.NewChaCha8([32]byte{})
	var clusters, contexts, users strings.Builder
	for i := range count {
		name := fmt.Sprint("gke_demo_us-central1_cluster-", i)
		fmt.Fprintf(&clusters, "- name: %s\n  cluster:\n    certificate-authority-data: %s\n    server: https://198.18.%d.%d\n", name, noise(random, 2000), i>>8, i&255)
		fmt.Fprintf(&contexts, "- name: %s\n  context:\n    cluster: %[1]s\n    user: %[1]s\n", name)
		fmt.Fprintf(&users, "- name: %s\n  user:\n    exec:\n      apiVersion: client.authentication.k8s.io/v1beta1\n      command: gke-gcloud-auth-plugin\n      provideClusterInfo: true\n", name)
	}
	return fmt.Sprintf("apiVersion: v1\nkind: Config\nclusters:\n%scontexts:\n%susers:\n%s", &clusters, &contexts, &users)
}
