package instances

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/machine"
	"github.com/gcops/gcops/cmd/internal/commands/compute/metadata"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

const declarationKey = "gce-container-declaration"

var (
	containerImageFlag = cli.Name("container-image", "IMAGE", "The container's image")
	entrypointFlag     = cli.Name("container-command", "PROGRAM", "The program, in place of the image's entry point")
	argumentsFlag      = fields.Repeated("container-arg", "WORD", "One more argument for it", cli.Text)
	environmentFlag    = cli.Map("container-env", "Its variables").Merging(cli.Joined)
	privilegedFlag     = cli.Bool("container-privileged", "Give it the host's devices and powers")
	keepStdinFlag      = cli.Bool("container-stdin", "Keep its stdin open")
	ttyFlag            = cli.Bool("container-tty", "Give it a terminal")
	restartFlag        = cli.Choice("container-restart-policy", "When to start it again (default always)", "always", "on-failure", "never")

	hostPathsFlag = fields.Keys{"host-path": cli.NotEmpty, "mount-path": cli.NotEmpty, "mode": cli.OneOf("ro", "rw")}.
			Flag("container-mount-host-path", "Mount a path of the host", "host-path", "mount-path")
	tmpfsFlag = fields.Keys{"mount-path": cli.NotEmpty}.Flag("container-mount-tmpfs", "Mount an empty directory in memory", "mount-path")
	mountFlag = fields.Keys{"name": cli.NotEmpty, "mount-path": cli.NotEmpty, "mode": cli.OneOf("ro", "rw"), "partition": fields.Digits}.
			Flag("container-mount-disk", "Mount a disk of --disk or --create-disk", "mount-path")
)

var createWithContainer = &cli.Command{
	Name:     "create-with-container",
	Summary:  "Make instances that run one container",
	Details:  "Google has deprecated the agent that starts the container.",
	Examples: []string{"gcops compute instances create-with-container proxy --zone=us-central1-a --container-image=nginx --container-env=PORT=80"},
	Flags: cli.Flags{
		containerImageFlag, entrypointFlag, argumentsFlag, environmentFlag, privilegedFlag, keepStdinFlag, ttyFlag, restartFlag,
		hostPathsFlag, tmpfsFlag, mountFlag, createFlags,
	},
	Check: func(c *cli.Call) error {
		if !containerImageFlag.Given(c) {
			return errors.New("--container-image is required")
		}
		_, err := declare(c, "")
		return cmp.Or(err, checkCreate(c))
	},
	Format: table,
	Action: shape.Instance.Naming(createContainers).With(cli.OneOrMore("NAME")),
}

func createContainers(c *cli.Call, refs []resource.Ref) error {
	entries, err := metadata.Given(c)
	if err != nil {
		return err
	}
	var place machine.Place
	if !machine.NamesBootSource(c) && !templateFlag.Given(c) {
		image, err := c.Compute.ContainerImage(c)
		if err != nil {
			return err
		}
		place.Image = image.Path()
	}
	return shape.MakeAll(c, "Created", refs, func(c *cli.Call, ref resource.Ref) (compute.Change, error) {
		declaration, err := declare(c, ref.Name)
		if err != nil {
			return compute.Change{}, err
		}
		entries[declarationKey], entries["google-logging-enabled"] = &declaration, cmp.Or(entries["google-logging-enabled"], new("true"))
		place.Ref = ref
		return insertion(c, place, entries, func(body resource.Resource) resource.Resource { return forContainer(c, body) })
	})
}

// forContainer labels the instance with its image, and names each mounted disk's device as the declaration does.
func forContainer(c *cli.Call, body resource.Resource) resource.Resource {
	if image := body.Text("disks.0.initializeParams.sourceImage"); image != "" {
		body = body.WithText("labels.container-vm", path.Base(image))
	}
	for i, disk := range slices.Collect(body.Items("disks")) {
		name := path.Base(cmp.Or(disk.Text("source"), disk.Text("initializeParams.diskName")))
		isMounted := func(mount fields.Settings) bool {
			mounted, _ := mountedDisk(c, mount)
			return path.Base(mounted["name"]) == name
		}
		if !disk.Get("deviceName").Exists() && slices.ContainsFunc(mountFlag.Get(c), isMounted) {
			body = body.WithText(fmt.Sprintf("disks.%d.deviceName", i), name)
		}
	}
	return body
}

func mountedDisk(c *cli.Call, mount fields.Settings) (fields.Settings, error) {
	disks := machine.NamedDisks(c)
	for _, disk := range disks {
		if disk.Has("name") && (disk["name"] == mount["name"] || !mount.Has("name") && len(disks) == 1) {
			return disk, nil
		}
	}
	return nil, errors.New("--container-mount-disk needs the name of a disk that --disk or --create-disk names")
}

// declare writes the YAML that the guest's agent reads.
func declare(c *cli.Call, name string) (string, error) {
	container := resource.Empty.WithText("image", containerImageFlag.Get(c)).WithText("name", name).With("volumeMounts", resource.List()).
		With("stdin", resource.Scalar(keepStdinFlag.Get(c))).With("tty", resource.Scalar(ttyFlag.Get(c))).
		With("securityContext.privileged", resource.Scalar(privilegedFlag.Get(c)))
	if program, given := entrypointFlag.Lookup(c); given {
		container = container.With("command", resource.Strings(program))
	}
	if arguments, given := argumentsFlag.Lookup(c); given {
		container = container.With("args", resource.Strings(arguments...))
	}
	for _, variable := range environmentFlag.Get(c) {
		container = container.With("env.-1", resource.Empty.WithText("name", variable.Key).WithText("value", variable.Value))
	}
	var volumes []resource.Resource
	mount := func(name string, given fields.Settings, volume resource.Resource) {
		place := resource.Empty.WithText("name", name).WithText("mountPath", given["mount-path"])
		if !volume.Get("emptyDir").Exists() {
			place = place.With("readOnly", resource.Scalar(given["mode"] == "ro"))
		}
		container, volumes = container.With("volumeMounts.-1", place), append(volumes, volume.WithText("name", name))
	}
	for i, given := range hostPathsFlag.Get(c) {
		mount(fmt.Sprint("host-path-", i), given, resource.Empty.WithText("hostPath.path", given["host-path"]))
	}
	for i, given := range tmpfsFlag.Get(c) {
		mount(fmt.Sprint("tmpfs-", i), given, resource.Empty.WithText("emptyDir.medium", "Memory"))
	}
	for i, given := range mountFlag.Get(c) {
		disk, err := mountedDisk(c, given)
		if err != nil {
			return "", err
		}
		volume := resource.Empty.WithText("pdName", cmp.Or(disk["device-name"], path.Base(disk["name"]))).WithText("fsType", "ext4")
		if given.Has("partition") {
			volume = volume.With("partition", resource.Resource(given["partition"]))
		}
		mount(fmt.Sprint("pd-", i), given, resource.Empty.With("gcePersistentDisk", volume))
	}
	policy := cmp.Or(map[string]string{"on-failure": "OnFailure", "never": "Never"}[restartFlag.Get(c)], "Always")
	spec := resource.Empty.With("containers", resource.List(container)).With("volumes", resource.List(volumes...)).WithText("restartPolicy", policy)
	return asYAML(resource.Empty.With("spec", spec))
}

func asYAML(document resource.Resource) (string, error) {
	var text strings.Builder
	plan, err := output.Compile(output.Options{Format: "yaml"})
	if err == nil {
		err = plan.One(&text, document)
	}
	return text.String(), err
}
