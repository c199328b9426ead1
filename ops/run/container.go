package run

import (
	"cmp"
	"path"
	"slices"

	"github.com/gcops/gcops/ops/resource"
)

// Secret is one version of a secret in the resource's own project.
type Secret struct{ Name, Version string }

// SetVariable sets an environment variable to a text.
func (d *Draft) SetVariable(name, value string) {
	d.setVariable(resource.Empty.WithText("name", name).WithText("value", value))
}

// SetSecretVariable has an environment variable read from a secret.
func (d *Draft) SetSecretVariable(name string, secret Secret) {
	d.setVariable(resource.Empty.WithText("name", name).WithText("valueFrom.secretKeyRef.key", secret.Version).WithText("valueFrom.secretKeyRef.name", secret.Name))
}

func isSecret(variable resource.Resource) bool { return variable.Get("valueFrom").Exists() }

func (d *Draft) setVariable(variable resource.Resource) {
	d.editList(d.Container("env"), func(variables []resource.Resource) []resource.Resource {
		if slices.ContainsFunc(variables, func(other resource.Resource) bool {
			return other.Text("name") == variable.Text("name") && isSecret(other) != isSecret(variable)
		}) {
			d.Fail("the variable %s cannot change between a text and a secret; remove it first", variable.Text("name"))
		}
		return upsert(variables, "name", variable)
	})
}

// RemoveVariables removes the chosen variables among those that are secrets, or among those that are not.
func (d *Draft) RemoveVariables(secrets bool, chosen func(name string) bool) {
	d.editList(d.Container("env"), func(variables []resource.Resource) []resource.Resource {
		return slices.DeleteFunc(variables, func(variable resource.Resource) bool {
			return isSecret(variable) == secrets && chosen(variable.Text("name"))
		})
	})
}

// AddVolume adds a volume, or replaces the one of its name.
func (d *Draft) AddVolume(volume resource.Resource) {
	d.editList(d.Pod("volumes"), func(volumes []resource.Resource) []resource.Resource { return upsert(volumes, "name", volume) })
}

// RemoveVolumes removes the chosen volumes.
func (d *Draft) RemoveVolumes(chosen func(name string) bool) {
	d.remove(d.Pod("volumes"), "name", chosen)
}

// Mount mounts a volume at a directory, in place of any that is there.
func (d *Draft) Mount(directory, volume string) {
	d.editList(d.Container("volumeMounts"), func(mounts []resource.Resource) []resource.Resource {
		return upsert(mounts, "mountPath", resource.Empty.WithText("mountPath", directory).WithText("name", volume))
	})
}

// Unmount removes the mounts at the chosen directories.
func (d *Draft) Unmount(chosen func(directory string) bool) {
	d.remove(d.Container("volumeMounts"), "mountPath", chosen)
}

func (d *Draft) remove(list, key string, chosen func(string) bool) {
	d.editList(list, func(items []resource.Resource) []resource.Resource {
		return slices.DeleteFunc(items, func(item resource.Resource) bool { return chosen(item.Text(key)) })
	})
}

func (d *Draft) itemWith(list, key, value string) resource.Resource {
	for item := range d.Items(list) {
		if item.Text(key) == value {
			return item
		}
	}
	return ""
}

// mountsOf counts the mounts of a volume in all containers.
func (d *Draft) mountsOf(volume string) (count int) {
	for _, name := range d.Texts(d.Pod("containers.#.volumeMounts.#.name|@flatten")) {
		if name == volume {
			count++
		}
	}
	return count
}

// SetSecretFile has a file read from a secret. A directory holds the files of one secret.
func (d *Draft) SetSecretFile(file string, secret Secret) {
	directory, base := path.Dir(file), path.Base(file)
	name := d.itemWith(d.Container("volumeMounts"), "mountPath", directory).Text("name")
	volume := d.itemWith(d.Pod("volumes"), "name", name)
	others := slices.DeleteFunc(slices.Collect(volume.Items("secret.items")), func(item resource.Resource) bool { return item.Text("path") == base })
	if name != "" && (!volume.Get("secret").Exists() || len(others) > 0 && volume.Text("secret.secretName") != secret.Name) {
		d.Fail("%s holds another volume or secret, and a directory can hold only one", directory)
	}
	if d.mountsOf(name) != 1 { // new, or shared with a directory that must not change
		name = secret.Name + "-" + letters(3) + "-" + letters(3)
	}
	items := append([]resource.Resource{resource.Empty.WithText("key", secret.Version).WithText("path", base)}, others...)
	d.AddVolume(resource.Empty.WithText("name", name).With("secret.items", resource.List(items...)).WithText("secret.secretName", secret.Name))
	d.Mount(directory, name)
}

// RemoveSecretFiles removes the chosen files, and the mounts and volumes that are left with none.
func (d *Draft) RemoveSecretFiles(chosen func(file string) bool) {
	for _, mount := range slices.Collect(d.Items(d.Container("volumeMounts"))) {
		name, directory := mount.Text("name"), mount.Text("mountPath")
		volume := d.itemWith(d.Pod("volumes"), "name", name)
		items := slices.Collect(volume.Items("secret.items"))
		kept := slices.DeleteFunc(slices.Clone(items), func(item resource.Resource) bool { return chosen(path.Join(directory, item.Text("path"))) })
		switch {
		case len(kept) == len(items):
		case len(kept) == 0:
			d.Unmount(func(other string) bool { return other == directory })
			d.RemoveVolumes(func(other string) bool { return other == name && d.mountsOf(name) == 0 })
		case d.mountsOf(name) > 1:
			d.Fail("the volume %s is mounted more than once, so one of its files cannot go from %s alone", name, directory)
		default:
			d.AddVolume(volume.With("secret.items", resource.List(kept...)))
		}
	}
}

// SetPort sets the port that takes requests, or with 0 the default one. A TCP start-up probe of the old port follows it.
func (d *Draft) SetPort(port int64) {
	const usual = 8080
	at, probe := d.Container("ports"), d.Container("startupProbe.tcpSocket.port")
	old, entry := cmp.Or(d.Get(at+".0.containerPort").Int(), usual), cmp.Or(d.Part(at+".0"), resource.Empty)
	if port == 0 && entry.Text("name") == "" {
		d.Set(at, "")
	} else {
		d.Set(at, resource.List(entry.With("containerPort", resource.Scalar(cmp.Or(port, usual)))))
	}
	if d.Get(probe).Int() == old {
		d.Set(probe, d.Part(at+".0.containerPort"))
	}
}
