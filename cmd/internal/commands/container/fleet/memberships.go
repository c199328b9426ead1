package fleet

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/container/credentials"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/resourcemanager"
)

const searchDetails = "With no --location, the membership is looked for in every location."

func memberships(start string) *cli.Command {
	start += "memberships "
	return &cli.Command{
		Name:    "memberships",
		Summary: "Work with the clusters in a fleet",
		Commands: []*cli.Command{{
			Name:     "delete",
			Summary:  "Delete a membership, and leave its cluster as it is",
			Details:  searchDetails,
			Examples: []string{start + "delete prod --quiet"},
			Format:   "none",
			Action:   searching(membership.One(deleteMembership)).With(cli.One("NAME"), shape.AsyncFlag),
		}, {
			Name:     "describe",
			Summary:  "Show a membership",
			Details:  searchDetails,
			Examples: []string{start + "describe prod"},
			Action:   searching(membership.Describe()),
		}, {
			Name:     "get-credentials",
			Summary:  "Add a membership's Connect gateway to the kubeconfig, and make it the current one",
			Details:  searchDetails + "\nThe entry signs in as that of `container clusters get-credentials` does.",
			Examples: []string{start + "get-credentials edge"},
			Action:   searching(membership.One(writeGatewayEntry)),
		}, {
			Name:     "list",
			Summary:  "List memberships, in every location unless one is given",
			Examples: []string{start + "list"},
			Format:   "table(name.basename():label=NAME, unique_id:label=UNIQUE_ID, name.scope().segment(-3):label=LOCATION)",
			Action:   membershipIn("-").List(),
		}, register(start), unregister(start)},
	}
}

func deleteMembership(c *cli.Call, name resource.Name) error {
	if err := membership.ConfirmDeletion(c, name); err != nil {
		return err
	}
	c.PrintAs(fleet.Hub.Type("Operation"))
	return membership.MakeAndPrint(c, "Deleted", name, hub(c).Remove(name))
}

func writeGatewayEntry(c *cli.Call, name resource.Name) error {
	return credentials.Write(c, func() (kubeconfig.Entry, error) {
		number, err := resourcemanager.ProjectNumber(c, c.Client(resourcemanager.Projects), name.In("projects"))
		if err != nil {
			return kubeconfig.Entry{}, err
		}
		return fleet.GatewayEntry(c, c.Client(fleet.Gateway), fleet.Memberships.Fill(number, name.In("locations"), name.ID()))
	})
}
