// Package credentials writes the kubeconfig entry of every get-credentials command.
package credentials

import (
	"cmp"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/plugin"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/gke"
	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/resource"
)

const clientCertificateProperty config.Property = "container/use_client_certificate"

// Write adds the entry that find gives to the kubeconfig, with this program as its way to sign in.
func Write(c *cli.Call, find func() (kubeconfig.Entry, error)) error {
	path, err := kubeconfig.Locate(c.Env)
	if err != nil {
		return err
	}
	entry, err := find()
	if err != nil {
		return err
	}
	if entry.Exec, err = plugin.Exec(c); err != nil {
		return err
	}
	if err := c.Kubeconfig(path).Use(c, entry); err != nil {
		return err
	}
	c.Changed("Wrote "+entry.Name+" to", path)
	return shape.PrintNothing(c)
}

// WriteCluster is Write for a GKE cluster. With no name, the entry gets the usual one.
func WriteCluster(c *cli.Call, cluster resource.Name, route gke.Route, name string) error {
	if on, err := c.Config.Bool(clientCertificateProperty, false); on || err != nil {
		return cmp.Or(err, cli.Unsupportedf("%s would put a key into the kubeconfig, which gcops never does; unset it", clientCertificateProperty))
	}
	return Write(c, func() (kubeconfig.Entry, error) {
		current, err := c.GKE.Get(c, cluster)
		if err != nil {
			return kubeconfig.Entry{}, err
		}
		plane, err := gke.ControlPlaneOf(current, route)
		if status := current.Text("status"); err == nil && status != "RUNNING" {
			c.Warn(fmt.Sprintf("cluster %s is %s, so it may not answer", cluster.ID(), status))
		}
		placed := gke.Clusters.Fill(cluster.In("projects"), cmp.Or(current.Text("zone"), cluster.In("locations")), cluster.ID())
		return kubeconfig.Entry{Name: cmp.Or(name, UsualName(placed)), Server: plane.Server, Authority: plane.Authority}, err
	})
}

// UsualName is that of a cluster's entry.
func UsualName(cluster resource.Name) string {
	return "gke_" + cluster.In("projects") + "_" + cluster.In("locations") + "_" + cluster.ID()
}
