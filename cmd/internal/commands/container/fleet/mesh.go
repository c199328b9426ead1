package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/fleet"
	"github.com/gcops/gcops/ops/resource"
)

var (
	membershipsFlag = cli.Value("memberships", "MEMBERSHIP,...", "Memberships to change; with no --location, they are looked for everywhere", cli.ListOf(cli.NotEmpty))
	globalFlag      = cli.Name("membership", "MEMBERSHIP", "One membership to change; with no --location, a global one")
	defaultsFlag    = cli.Name("fleet-default-member-config", "FILE", "YAML with the management or configapi of clusters that join later")

	meshFields = shape.Fields{
		shape.Sets("servicemesh.management", cli.Choice("management", "Whether Google runs the mesh", "automatic", "manual"), constant("MANAGEMENT_")),
		shape.Sets("servicemesh.configApi", cli.Choice("config-api", "API by which the mesh is configured", "istio", "gateway"), constant("CONFIG_API_")),
		shape.Sets("servicemesh.controlPlane", cli.Choice("control-plane", "Whether Google runs the control plane; --management replaces it",
			"automatic", "manual", "unspecified"), controlPlane),
	}
)

// constant writes a word as one of the API's constants.
func constant(prefix string) func(string) resource.Resource {
	return func(word string) resource.Resource {
		return shape.Constant(prefix + word)
	}
}

func controlPlane(word string) resource.Resource {
	if word == "unspecified" {
		return shape.Constant("CONTROL_PLANE_MANAGEMENT_" + word)
	}
	return shape.Constant(word)
}

func mesh(start string) *cli.Command {
	start += "mesh "
	return &cli.Command{
		Name:    "mesh",
		Summary: "Work with a fleet's service mesh",
		Commands: []*cli.Command{describe(start+"describe", fleet.Mesh), disable(start, fleet.Mesh), {
			Name:     "enable",
			Summary:  "Turn the feature and its API on",
			Examples: []string{start + "enable"},
			Flags:    cli.Flags{defaultsFlag},
			Format:   "none",
			Action:   onFeature(fleet.Mesh, enableMesh),
		}, {
			Name:     "update",
			Summary:  "Change the mesh of some memberships, or the fleet's default",
			Details:  "Settings that you leave out stay as they are.",
			Examples: []string{start + "update --memberships=prod --management=automatic"},
			Flags:    cli.Flags{cli.ExactlyOne(append(meshFields.Flags(), defaultsFlag)...), cli.AtMostOne(membershipsFlag, globalFlag), locationFlag},
			Format:   "none",
			Check:    checkMeshUpdate,
			Action:   onFeature(fleet.Mesh, updateMesh),
		}},
	}
}

const defaultsField = "fleetDefaultMemberConfig.mesh."

// readDefaults gives the feature's settings from the file, if one is named.
func readDefaults(c *cli.Call) (resource.Resource, error) {
	path, given := defaultsFlag.Lookup(c)
	if !given {
		return resource.Empty, nil
	}
	document, err := c.ReadDocument(path)
	if err != nil {
		return "", err
	}
	switch management, api := document.Text("management"), document.Text("configapi"); {
	case api == "" && slices.Contains([]string{"automatic", "manual", "not-installed", "unspecified"}, management):
		return resource.Empty.With(defaultsField+"management", shape.Constant("MANAGEMENT_"+management)), nil
	case management == "" && slices.Contains([]string{"istio", "gateway", "unspecified"}, api):
		return resource.Empty.With(defaultsField+"configApi", shape.Constant("CONFIG_API_"+api)), nil
	default:
		return "", fmt.Errorf("%s must set either management, to automatic or manual, or configapi, to istio or gateway", path)
	}
}

func enableMesh(c *cli.Call, name resource.Name) error {
	settings, err := readDefaults(c)
	if err != nil {
		return err
	}
	fresh, err := enable(c, fleet.Mesh, name, settings, func(present resource.Resource) bool { return present.Holds(settings) })
	if err != nil || !c.Prints() {
		return err
	}
	if !fresh {
		return shape.PrintNothing(c)
	}
	present, err := hub(c).Get(c, name)
	if err != nil {
		return err
	}
	return c.PrintOne(present)
}

func checkMeshUpdate(c *cli.Call) error {
	switch {
	case defaultsFlag.Given(c) && (cli.Flags{membershipsFlag, globalFlag, locationFlag}).Given(c):
		return cli.Usagef("--fleet-default-member-config is for the whole fleet; name no membership or location")
	case !defaultsFlag.Given(c) && !(cli.Flags{membershipsFlag, globalFlag}).Given(c):
		return errors.New("no membership is named; give --memberships")
	default:
		return nil
	}
}

func updateMesh(c *cli.Call, name resource.Name) error {
	if defaultsFlag.Given(c) {
		settings, err := readDefaults(c)
		if err != nil {
			return err
		}
		settings = settings.WithText(defaultsField+"configApi", cmp.Or(settings.Text(defaultsField+"configApi"), "CONFIG_API_UNSPECIFIED"))
		return update(c, name, "fleet_default_member_config", settings)
	}
	texts := membershipsFlag.Get(c)
	if globalFlag.Given(c) {
		texts = []string{globalFlag.Get(c)}
	}
	if len(texts) == 0 {
		return errors.New("--memberships is empty; check for an unset variable")
	}
	members, err := liveMemberships(c, texts, !globalFlag.Given(c))
	if err != nil {
		return err
	}
	client := c.Client(fleet.HubV2)
	for _, member := range members {
		change := fleet.EditSpec(client, member, fleet.Mesh, func(spec resource.Resource) resource.Resource { return meshFields.Into(c, spec) })
		if _, err := client.Apply(c, change); err != nil {
			return err
		}
		c.Changed("Updated the mesh of", string(member))
	}
	return shape.PrintNothing(c)
}
