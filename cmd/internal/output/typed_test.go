package output

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type schema struct {
	Type                        string
	Ref                         string `json:"$ref"`
	Properties                  map[string]*schema
	Items, AdditionalProperties *schema
}

// A name is enough to know a float by only while no printed resource uses it for an integer.
func TestFloatFieldsMatchTheDiscoveryDocuments(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "google.golang.org/api").Output()
	if err != nil {
		t.Fatal(err)
	}
	for file, printed := range map[string]string{
		"compute/v1/compute-api.json": `Address Autoscaler BackendService Disk Firewall ForwardingRule HealthCheck Instance InstanceGroup
			InstanceGroupManager InstanceManagedByIgmError InstanceWithNamedPorts ManagedInstance NetworkEndpointGroup Operation Region Route TargetPool Zone`,
		"container/v1/container-api.json": "Cluster NodePool Operation",
	} {
		var document struct{ Schemas map[string]*schema }
		data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), file))
		if err == nil {
			err = json.Unmarshal(data, &document)
		}
		if err != nil {
			t.Fatal(err)
		}
		seen := map[*schema]bool{}
		var visit func(name string, s *schema)
		visit = func(name string, s *schema) {
			if s == nil || seen[s] {
				return
			}
			seen[s] = true
			if (s.Type == "number" || s.Type == "integer") && isFloatField(name) != (s.Type == "number") {
				t.Errorf("%s: %s has the type %s", file, name, s.Type)
			}
			for name, property := range s.Properties {
				visit(name, property)
			}
			visit(name+"[]", s.Items)
			visit(name+"[]", s.AdditionalProperties)
			visit(name, document.Schemas[s.Ref])
		}
		for name := range strings.FieldsSeq(printed) {
			if document.Schemas[name] == nil {
				t.Errorf("%s has no %s", file, name)
			}
			visit(name, document.Schemas[name])
		}
	}
}
