package clusters

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/cmd/internal/commands/container/plugin"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/resource"
)

const clientCertificateProperty config.Property = "container/use_client_certificate"

var (
	internalFlag = cli.Bool("internal-ip", "Reach the cluster at its private address")
	dnsFlag      = cli.Bool("dns-endpoint", "Reach the cluster by its DNS name")
	contextFlag  = cli.Name("kubecontext-override", "NAME", "Name for the entry, in place of gke_PROJECT_LOCATION_CLUSTER")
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
	if on, err := c.Config.Bool(clientCertificateProperty, false); on || err != nil {
		return cmp.Or(err, cli.Unsupportedf("%s would put a key into the kubeconfig, which gcops never does; unset it", clientCertificateProperty))
	}
	path, err := kubeconfig.Locate(c.Env)
	if err != nil {
		return err
	}
	current, err := c.GKE.Get(c, cluster)
	if err != nil {
		return err
	}
	plane, planeErr := gke.ControlPlaneOf(current, route(c))
	exec, err := plugin.Exec(c)
	if err = errors.Join(planeErr, err); err != nil {
		return err
	}
	if status := current.Text("status"); status != "RUNNING" {
		c.Warn(fmt.Sprintf("cluster %s is %s, so it may not answer", cluster.ID(), status))
	}
	name := cmp.Or(contextFlag.Get(c), "gke_"+cluster.In("projects")+"_"+cmp.Or(current.Text("zone"), cluster.In("locations"))+"_"+cluster.ID())
	if err := c.Kubeconfig(path).Use(c, kubeconfig.Entry{Name: name, Server: plane.Server, Authority: plane.Authority, Exec: exec}); err != nil {
		return err
	}
	c.Changed("Wrote "+name+" to", path)
	return shape.PrintNothing(c)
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
