package functions

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

// Secret is a version in Secret Manager.
type Secret struct{ Project, Name, Version string }

// ParseSecret reads NAME:VERSION, with or without projects/PROJECT/secrets/ before it, or a version's whole name.
func ParseSecret(text string) (Secret, error) {
	parts := regexp.MustCompile(`^(?:projects/([^/]+)/secrets/)?([\w-]+)(?::|/versions/)([1-9]\d*|latest)$`).FindStringSubmatch(text)
	if parts == nil { // it may be the secret itself, so it is not quoted
		return Secret{}, errors.New("a secret is named as NAME:VERSION or projects/PROJECT/secrets/NAME:VERSION, where the version is a number or latest")
	}
	return Secret{parts[1], parts[2], parts[3]}, nil
}

// SecretPlace gives one spelling to where a secret appears: a variable's name, or a file as /MOUNT:/PATH.
func SecretPlace(text string) (string, error) {
	if !strings.HasPrefix(text, "/") {
		return text, nil
	}
	mount, file, hasColon := strings.Cut(text, ":")
	if !hasColon {
		mount, file = path.Split(text)
	}
	if mount, file = path.Clean(mount), path.Clean("/"+file); mount == "/" || file == "/" {
		return "", fmt.Errorf("%q is not a file in a directory, such as /etc/secrets/key", text)
	}
	return mount + ":" + file, nil
}

var (
	secretVariables = Field{"secretEnvironmentVariables", "serviceConfig.secretEnvironmentVariables"}
	secretVolumes   = Field{"secretVolumes", "serviceConfig.secretVolumes"}
)

// EditSecrets changes the secrets, which the edit names by SecretPlace.
func (d *Draft) EditSecrets(edit MapEdit[Secret]) error {
	secrets := edit.apply(d.secrets())
	var variables []resource.Resource
	volumes := map[string]resource.Resource{}
	for _, place := range slices.Sorted(maps.Keys(secrets)) {
		secret := secrets[place]
		named := resource.Empty.WithText("projectId", secret.Project).WithText("secret", secret.Name)
		mount, file, isFile := strings.Cut(place, ":/")
		if !isFile {
			variables = append(variables, named.WithText("key", place).WithText("version", secret.Version))
			continue
		}
		if volumes[mount] == "" {
			volumes[mount] = named.WithText("mountPath", mount)
		} else if !volumes[mount].Holds(named) {
			return fmt.Errorf("the directory %s can hold versions of only one secret", mount)
		}
		if d.Generation == First {
			file = "/" + file
		}
		volumes[mount] = volumes[mount].With("versions.-1", resource.Empty.WithText("path", file).WithText("version", secret.Version))
	}
	var mounted []resource.Resource
	for _, mount := range slices.Sorted(maps.Keys(volumes)) {
		mounted = append(mounted, volumes[mount])
	}
	d.Set(secretVariables, resource.List(variables...))
	d.Set(secretVolumes, resource.List(mounted...))
	return nil
}

func (d *Draft) secrets() map[string]Secret {
	secrets := map[string]Secret{}
	for variable := range d.Get(secretVariables).Items("@this") {
		secrets[variable.Text("key")] = Secret{variable.Text("projectId"), variable.Text("secret"), variable.Text("version")}
	}
	for volume := range d.Get(secretVolumes).Items("@this") {
		if volume.Get("versions.#").Int() == 0 { // which stands for the latest, under the secret's name
			volume = volume.With("versions", resource.List(resource.Empty.WithText("path", volume.Text("secret")).WithText("version", "latest")))
		}
		for version := range volume.Items("versions") {
			place := path.Clean(volume.Text("mountPath")) + ":" + path.Clean("/"+version.Text("path"))
			secrets[place] = Secret{volume.Text("projectId"), volume.Text("secret"), version.Text("version")}
		}
	}
	return secrets
}
