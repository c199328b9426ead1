package clusters

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/kinds"
	"github.com/gcops/gcops/ops/resource"
)

var list = &cli.Command{
	Name:    "list",
	Summary: "List clusters, in every location unless one is given",
	Details: "Stars mark nodes that are behind the control plane: ** by two minor versions, *** by more, * by less.",
	Examples: []string{
		"gcops container clusters list",
		"gcops container clusters list --filter='name=prod AND location=us-central1' --format='value(status)'",
	},
	Format: `table(name, zone:label=LOCATION, master_version():label=MASTER_VERSION, endpoint:label=MASTER_IP,
		nodePools[0].config.machineType, currentNodeVersion:label=NODE_VERSION, firstof(currentNodeCount,initialNodeCount):label=NUM_NODES,
		status, ipAllocationPolicy.stackType.yesno(no='IPV4'):label=STACK_TYPE)`,
	Action: kinds.Cluster.With(kinds.Everywhere).ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		clusters, err := resource.Collect(c.GKE.List(c, collection))
		if err != nil {
			return resource.Failed(err)
		}
		return resource.Each(arrange(clusters)...)
	}),
}

// arrange sorts clusters by location and name, and marks their node versions.
func arrange(clusters []resource.Resource) []resource.Resource {
	type row struct {
		location, name string
		cluster        resource.Resource
	}
	rows := make([]row, len(clusters))
	for i, cluster := range clusters {
		rows[i] = row{cluster.Text("zone"), cluster.Text("name"), markNodeVersion(cluster)}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(a.location, b.location), cmp.Compare(a.name, b.name)) })
	for i, row := range rows {
		clusters[i] = row.cluster
	}
	return clusters
}

// markNodeVersion changes the field itself, as gcloud does, so that every format and filter sees the same.
func markNodeVersion(cluster resource.Resource) resource.Resource {
	const key = "currentNodeVersion"
	version, marked := cluster.Get(key), ""
	if cluster.Get("nodePools.0").Exists() {
		stars := lag(cluster.Text("currentMasterVersion"), version.Str)
		if stars == "" || stars == "*" && cluster.Get("autopilot.enabled").Bool() {
			return cluster
		}
		marked = version.Str + " " + stars
	}
	if cluster.Get("enableKubernetesAlpha").Bool() {
		return cluster
	}
	return cluster.WithText(key, marked)
}

func lag(controlPlane, nodes string) string {
	if controlPlane == nodes {
		return ""
	}
	var major, minor, nodeMajor, nodeMinor int
	_, err := fmt.Sscanf(controlPlane, "%d.%d", &major, &minor)
	_, nodeErr := fmt.Sscanf(nodes, "%d.%d", &nodeMajor, &nodeMinor)
	switch {
	case err != nil || nodeErr != nil:
		return ""
	case major != nodeMajor || minor-nodeMinor > 2:
		return "***"
	case minor-nodeMinor == 2:
		return "**"
	default:
		return "*"
	}
}
