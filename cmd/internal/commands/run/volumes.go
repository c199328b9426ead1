package run

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

var (
	addVolumeFlag    = cli.Value("add-volume", "name=N,type=T,...", "Add a volume: cloud-storage (bucket, readonly, mount-options), in-memory (size-limit) or nfs (location, readonly)", one(parseVolume)).Merging(cli.Joined)
	addMountFlag     = cli.Value("add-volume-mount", "volume=N,mount-path=DIR", "Mount a volume", one(parseMount)).Merging(cli.Joined)
	removeVolumeFlag = cli.Strings("remove-volume", "VOLUME", "Remove these volumes").Merging(cli.Joined)
	removeMountFlag  = cli.Strings("remove-volume-mount", "DIR", "Remove the mounts at these directories").Merging(cli.Joined)
	clearVolumesFlag = cli.Bool("clear-volumes", "Remove all volumes")
	clearMountsFlag  = cli.Bool("clear-volume-mounts", "Remove all mounts")

	unmounts = setting{cli.Flags{removeVolumeFlag, removeMountFlag, clearVolumesFlag, clearMountsFlag}, run.Template, func(c *cli.Call, d *run.Draft) {
		d.Unmount(func(directory string) bool {
			return clearMountsFlag.Get(c) || slices.Contains(removeMountFlag.Get(c), directory)
		})
		d.RemoveVolumes(func(name string) bool {
			return clearVolumesFlag.Get(c) || slices.Contains(removeVolumeFlag.Get(c), name)
		})
	}}
	mounts = setting{cli.Flags{addVolumeFlag, addMountFlag}, run.Template, func(c *cli.Call, d *run.Draft) {
		for _, volume := range addVolumeFlag.Get(c) {
			d.AddVolume(volume)
		}
		for _, mount := range addMountFlag.Get(c) {
			d.Mount(mount.Key, mount.Value)
		}
	}}
)

// one parses a flag that gives one record of KEY=VALUE each time. The parser takes out the keys that it knows.
func one[T any](parse func(take func(key string) string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		pairs, err := cli.ListOf(cli.ParsePair)(text)
		if err != nil {
			return nil, err
		}
		record, err := parse(func(key string) (value string) {
			if i := slices.IndexFunc(pairs, func(pair cli.Pair) bool { return pair.Key == key }); i >= 0 {
				value = pairs[i].Value
				pairs = slices.Delete(pairs, i, i+1)
			}
			return value
		})
		if err == nil && len(pairs) > 0 {
			err = cli.Unsupportedf("gcops takes no %s here", pairs[0].Key)
		}
		return []T{record}, err
	}
}

func parseMount(take func(string) string) (cli.Pair, error) {
	mount := cli.Pair{Key: take("mount-path"), Value: take("volume")}
	if mount.Key == "" || mount.Value == "" {
		return mount, cli.Rejected(errors.New("a mount needs a volume and a mount-path"))
	}
	return mount, nil
}

func parseVolume(take func(string) string) (resource.Resource, error) {
	volume, needed := resource.Empty.WithText("name", take("name")), "name"
	optional := func(path, text string) {
		if text != "" {
			volume = volume.WithText(path, text)
		}
	}
	readOnly := func(path string) {
		volume = volume.With(path, resource.Scalar(strings.EqualFold(take("readonly"), "true")))
	}
	switch kind := take("type"); kind {
	case "cloud-storage":
		volume, needed = volume.WithText("csi.driver", "gcsfuse.run.googleapis.com"), "csi.volumeAttributes.bucketName"
		readOnly("csi.readOnly")
		optional(needed, take("bucket"))
		optional("csi.volumeAttributes.mountOptions", strings.ReplaceAll(take("mount-options"), ";", ","))
	case "in-memory":
		volume = volume.WithText("emptyDir.medium", "Memory")
		optional("emptyDir.sizeLimit", take("size-limit"))
	case "nfs":
		server, directory, _ := strings.Cut(take("location"), ":")
		needed = "nfs.path"
		readOnly("nfs.readOnly")
		optional("nfs.server", server)
		optional(needed, directory)
	default:
		return "", cli.Unsupportedf("gcops has no volume of the type %q", kind)
	}
	if volume.Text("name") == "" || volume.Text(needed) == "" {
		return "", cli.Rejected(errors.New("a volume needs a name, and its bucket or location"))
	}
	return volume, nil
}
