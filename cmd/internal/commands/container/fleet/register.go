package fleet

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/resource"
)

var (
	clusterFlag  = cli.Value("gke-cluster", "LOCATION/NAME", "The cluster, if it is in the fleet's project", parsePlace)
	uriFlag      = cli.Value("gke-uri", "URL", "The cluster, by its URL or whole name", parseURI)
	identityFlag = cli.Bool("enable-workload-identity", "Let the fleet trust the cluster's service accounts")

	installFlag   = cli.Bool("install-connect-agent", inCluster)
	uninstallFlag = cli.Bool("uninstall-connect-agent", inCluster)
	contextFlag   = cli.String("context", "CONTEXT", inCluster)
	fileFlag      = cli.String("kubeconfig", "FILE", inCluster)
	keyFlag       = cli.String("service-account-key-file", "FILE", inCluster)
)

const inCluster = "Refused, because gcops does no work inside a cluster"

// place is a cluster's location and id.
type place struct{ location, id string }

func parsePlace(text string) (place, error) {
	location, id, _ := strings.Cut(strings.TrimSpace(text), "/")
	if !resource.IsID(location) || !resource.IsID(id) {
		return place{}, cli.Rejected(fmt.Errorf("%q is not of the form us-central1/prod", text))
	}
	return place{location, id}, nil
}

func parseURI(text string) (resource.Name, error) {
	cluster, err := fleet.Clusters.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", cli.Rejected(err)
	}
	return cluster, nil
}

func register(start string) *cli.Command {
	return &cli.Command{
		Name:     "register",
		Summary:  "Make a GKE cluster a member of the fleet",
		Details:  "The membership goes into the cluster's region unless --location is given. Registering a cluster again does no harm.",
		Examples: []string{start + "register dev --gke-cluster=europe-west1-b/dev --enable-workload-identity"},
		Flags:    cli.Flags{identityFlag, installFlag, keyFlag},
		Format:   "none",
		Action: withCluster(func(c *cli.Call, cluster, name resource.Name) error {
			registered, err := hub(c).Register(c, name, cluster, identityFlag.Get(c))
			if err != nil {
				return err
			}
			c.Changed("Registered", string(name))
			return c.PrintOne(registered)
		}),
	}
}

func unregister(start string) *cli.Command {
	return &cli.Command{
		Name:     "unregister",
		Summary:  "Delete a GKE cluster's membership, if it has one",
		Details:  "With no --location, it is looked for in the cluster's region and then in global. Another cluster's membership is left alone.",
		Examples: []string{start + "unregister prod --gke-cluster=us-central1/prod"},
		Flags:    cli.Flags{uninstallFlag},
		Format:   "none",
		Action: withCluster(func(c *cli.Call, cluster, name resource.Name) error {
			candidates := []resource.Name{name}
			if needsSearch(c, c.Args[0]) {
				candidates = append(candidates, fleet.Memberships.Fill(name.In("projects"), "global", name.ID()))
			}
			deleted, err := hub(c).Unregister(c, cluster, candidates...)
			switch {
			case err != nil:
				return err
			case deleted == "":
				c.Status("There is no membership %s, so nothing was changed.", name.ID())
			default:
				c.Changed("Deleted", string(deleted))
			}
			return shape.PrintNothing(c)
		}),
	}
}

// withCluster is the shape of a command on a cluster and its membership, which is in the cluster's region by default.
func withCluster(run func(c *cli.Call, cluster, name resource.Name) error) cli.Action {
	return cli.Action{
		Args:  cli.One("NAME"),
		Flags: cli.Flags{cli.ExactlyOne(clusterFlag, uriFlag, contextFlag), fileFlag, locationFlag},
		Type:  fleet.Hub.Type("Membership"),
		Check: refuseWorkInCluster,
		Run: func(c *cli.Call) error {
			cluster := uriFlag.Get(c)
			if at, given := clusterFlag.Lookup(c); given {
				project, err := c.Project(c)
				if err != nil {
					return err
				}
				cluster = fleet.Clusters.Fill(project, at.location, at.id)
			}
			name, err := membershipIn(fleet.RegionOf(cluster)).Resolve(c, c.Args[0])
			if err != nil {
				return err
			}
			return run(c, cluster, name)
		},
	}
}

func refuseWorkInCluster(c *cli.Call) error {
	const refusal = "--%s needs a Kubernetes client, which gcops lacks. It can do this for a GKE cluster without the Connect agent: " +
		"leave that flag out, and give --gke-cluster or --gke-uri"
	for _, flag := range []*cli.Typed[string]{contextFlag, fileFlag, keyFlag} {
		if flag.Given(c) {
			return cli.Unsupportedf(refusal, flag.Name())
		}
	}
	for _, flag := range []*cli.Typed[bool]{installFlag, uninstallFlag} {
		if flag.Get(c) {
			return cli.Unsupportedf(refusal, flag.Name())
		}
	}
	return nil
}
