package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

// maxDocument is several times the largest request that Google's APIs take.
const maxDocument = 4 * host.MiB

// ReadBytes reads a file that a flag names, exactly as it is. "-" is stdin.
func (c *Call) ReadBytes(path string, limit host.Limit) (string, error) {
	content, err := UntilDone(c, func() (string, error) {
		if path == "-" || path == "/dev/stdin" { // a script's stdin is not the process's
			if c.Stdin == nil {
				return "", nil
			}
			return limit.ReadAll(c.Stdin)
		}
		file, err := os.Open(c.Env.Path(path))
		if err != nil {
			return "", err
		}
		defer file.Close()
		return limit.ReadAll(file)
	})
	if errors.Is(err, host.ErrTooLarge) {
		err = fmt.Errorf("%s is %w", path, err)
	}
	return content, err
}

// ReadText is ReadBytes for text that a user saved, in whichever encoding.
func (c *Call) ReadText(path string, limit host.Limit) (string, error) {
	content, err := c.ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(host.Decoded(strings.NewReader(content)))
	return string(text), err
}

// ReadDocument reads a file that holds one JSON or YAML object.
func (c *Call) ReadDocument(path string) (resource.Resource, error) {
	text, err := c.ReadText(path, maxDocument)
	if err != nil {
		return "", err
	}
	if gjson.Valid(text) && gjson.Parse(text).IsObject() {
		return resource.Resource(text).Part("@ugly"), nil
	}
	var object, second map[string]any
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&object); errors.Is(err, io.EOF) || err == nil && object == nil {
		return "", fmt.Errorf("%s is empty", path)
	} else if _, isScalar := errors.AsType[*yaml.TypeError](err); isScalar { // its message quotes the text, which may be a secret
		return "", fmt.Errorf("%s must hold one JSON or YAML object, with each key once", path)
	} else if err != nil {
		return "", fmt.Errorf("%s is neither JSON nor YAML: %w", path, err)
	}
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return "", fmt.Errorf("%s holds several YAML documents; keep one", path)
	}
	document, err := json.Marshal(object)
	if err != nil {
		return "", fmt.Errorf("%s has a key that is not text; put it in quotes", path)
	}
	return resource.Resource(document), nil
}
