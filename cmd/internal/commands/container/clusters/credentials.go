package clusters

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/credentials"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/resource"
)

var (
	internalFlag = cli.Bool("internal-ip", "Reach the cluster at its private address")
	dnsFlag      = cli.Bool("dns-endpoint", "Reach the cluster by its DNS name")
	contextFlag  = cli.Name("kubecontext-override", "NAME", "Name of the kubeconfig entry, in place of gke_PROJECT_LOCATION_CLUSTER")
)

var getCredentials = &cli.Command{
	Name:    "get-credentials",
	Summary: "Add a cluster to the kubeconfig, and make it the current one",
	Details: `The entry has kubectl ask this program for a token, as the identity that ran this command.
It needs no plugin and holds no secret. The file is the first in KUBECONFIG, or else ~/.kube/config.`,
	Examples: []string{"gcops container clusters get-credentials prod --location=us-central1"},
	Flags:    cli.Flags{internalFlag, dnsFlag, contextFlag},
	Action:   kinds.Cluster.One(writeKubeconfig),
	Check: func(c *cli.Call) error {
		if internalFlag.Get(c) && dnsFlag.Get(c) {
			return cli.Usagef("give at most one of --internal-ip, --dns-endpoint")
		}
		return nil
	},
}

func writeKubeconfig(c *cli.Call, cluster resource.Name) error {
	return credentials.WriteCluster(c, cluster, route(c), contextFlag.Get(c))
}

func route(c *cli.Call) gke.Route {
	switch {
	case dnsFlag.Get(c):
		return gke.DNSName
	case internalFlag.Get(c):
		return gke.InternalIP
	default:
		return gke.UsualRoute
	}
}
