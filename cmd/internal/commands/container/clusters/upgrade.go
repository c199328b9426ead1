package clusters

import (
	"cmp"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var (
	masterFlag    = cli.Bool("master", "Upgrade the control plane, not the nodes")
	versionFlag   = cli.Name("cluster-version", "VERSION", "Version or alias; by default GKE's choice for the control plane, and the control plane's for nodes")
	imageTypeFlag = cli.Name("image-type", "TYPE", "Image for the nodes, such as COS_CONTAINERD")
)

var upgrade = &cli.Command{
	Name:    "upgrade",
	Summary: "Upgrade a cluster's control plane, or one node pool",
	Examples: []string{
		"gcops container clusters upgrade prod --location=us-central1 --master --cluster-version=1.34 --quiet",
		"gcops container clusters upgrade prod --location=us-central1 --node-pool=apps --quiet",
	},
	Flags: cli.Flags{masterFlag, versionFlag, poolFlag, imageTypeFlag},
	Check: func(c *cli.Call) error {
		if masterFlag.Get(c) && (poolFlag.Given(c) || imageTypeFlag.Given(c)) {
			return cli.Usagef("--node-pool and --image-type are for nodes; upgrade those in a second command, without --master")
		}
		return nil
	},
	Action: change(func(c *cli.Call, cluster resource.Name) (service.Change, error) {
		version := versionFlag.Get(c)
		if masterFlag.Get(c) {
			return c.GKE.UpgradeControlPlane(cluster, version), confirmUpgrade(c, "the control plane", cluster, cmp.Or(version, "GKE's default version"))
		}
		pool, err := kinds.PoolID(cluster, poolFlag.Get(c))
		if err == nil {
			err = confirmUpgrade(c, "every node in "+cmp.Or(pool, "the only pool"), cluster, cmp.Or(version, "the control plane's version"))
		}
		return c.GKE.UpgradeNodes(cluster, pool, version, imageTypeFlag.Get(c)), err
	}),
}

func confirmUpgrade(c *cli.Call, what string, cluster resource.Name, version string) error {
	return c.Confirm(fmt.Sprintf("This upgrades %s of %s to %s, and keeps the cluster busy for long.", what, cluster, version), cli.Refuse)
}
