package images

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

const (
	helperName      = "gcloud" // Docker then runs docker-credential-gcloud
	maxDockerConfig = 16 * host.MiB
)

// UsualRegistries are those that get the helper when none is named.
func UsualRegistries() []string {
	return []string{"gcr.io", "us.gcr.io", "eu.gcr.io", "asia.gcr.io", "staging-k8s.gcr.io", "marketplace.gcr.io"}
}

// DockerConfig is the path of Docker's config.json.
type DockerConfig string

// FindDockerConfig looks where Docker does.
func FindDockerConfig(env host.Env) (DockerConfig, error) {
	if dir := env.Get("DOCKER_CONFIG"); dir != "" {
		return DockerConfig(filepath.Join(env.Path(dir), "config.json")), nil
	}
	if env.Home() == "" {
		return "", errors.New("there is no home directory for Docker's configuration; set DOCKER_CONFIG or HOME")
	}
	return DockerConfig(filepath.Join(env.Home(), ".docker", "config.json")), nil
}

func (d DockerConfig) read() (resource.Resource, error) {
	text, err := host.Env{}.ReadText(string(d), maxDockerConfig)
	if host.IsAbsent(err) || err == nil && strings.TrimSpace(text) == "" {
		return resource.Empty, nil
	}
	if err != nil {
		return "", err
	}
	var known struct{ CredHelpers map[string]string }
	// The decoder's own message may quote a stored password.
	if json.Unmarshal([]byte(text), &known) != nil || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return "", fmt.Errorf("%s is not Docker's configuration in JSON, and was left as it is; mend it or move it away", d)
	}
	return resource.Resource(strings.TrimSpace(text)), nil
}

// Lacking are those of the registries that do not use the helper yet.
func (d DockerConfig) Lacking(registries []string) ([]string, error) {
	config, err := d.read()
	helpers := config.Get("credHelpers").Map()
	return slices.DeleteFunc(slices.Clone(registries), func(registry string) bool { return helpers[registry].Str == helperName }), err
}

// UseHelper has Docker ask the helper for these registries. All else in the file stays, also what a parallel run adds.
func (d DockerConfig) UseHelper(ctx context.Context, registries []string) error {
	dir := filepath.Dir(string(d))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".config.json.gcops-lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	config, err := d.read()
	if err != nil {
		return err
	}
	for _, registry := range registries {
		config = config.WithText("credHelpers."+resource.Key(registry), helperName)
	}
	var text bytes.Buffer
	if err := json.Indent(&text, []byte(config), "", "  "); err != nil {
		return err
	}
	return host.WritePrivate(string(d), text.Bytes())
}
