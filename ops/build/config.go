package build

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

// MaxConfig bounds a build's configuration, both as written and with its aliases expanded.
const MaxConfig = 4 * host.MiB

// ParseConfig reads a cloudbuild.yaml or its JSON twin, and refuses whatever the API does not define.
func ParseConfig(text string) (resource.Resource, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return "", errors.New("it is empty")
	} else if err != nil {
		return "", err
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != nullTag) {
		return "", errors.New("it holds several YAML documents; keep one")
	}
	config, err := loadFields().convert(document.Content[0], &field{Ref: "Build"}, "the build")
	if err != nil {
		return "", err
	}
	if config.Get("steps.#").Int() == 0 {
		return "", errors.New("it lists no steps")
	}
	ownName := regexp.MustCompile(`^_[A-Z0-9_]+$`)
	for key := range config.Get("substitutions").Map() {
		if !ownName.MatchString(key) {
			return "", fmt.Errorf("the substitution %q must start with _ and have only capitals, digits and _", key)
		}
	}
	return config, nil
}
