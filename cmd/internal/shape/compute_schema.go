package shape

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
)

// Schema gives the type of each field of a resource, by its dotted path.
type Schema func(path string) FieldType

// FieldType is as much of a type as a server's filter depends on.
type FieldType int

// The types of fields.
const (
	NoField    FieldType = iota
	TextField            // a string, or a list of them
	OtherField           // a number, a boolean, an enum or an object
)

// find looks a key up in any spelling, and skips its subscripts.
func (s Schema) find(key keypath.Key) (path string, isText, known bool) {
	var found FieldType
	for _, step := range key {
		if step.Kind != keypath.NameStep {
			continue
		}
		for name := range step.Spellings {
			if longer := strings.TrimPrefix(path+"."+name, "."); s(longer) != NoField {
				path, found = longer, s(longer)
				break
			}
			found = NoField
		}
		if found == NoField {
			break
		}
	}
	return path, found == TextField, found != NoField
}

func groupSchema(path string) FieldType {
	switch path {
	case "creationTimestamp", "description", "kind", "name", "namedPorts.name", "network", "region", "selfLink", "subnetwork", "zone":
		return TextField
	case "fingerprint", "id", "namedPorts", "namedPorts.port", "size":
		return OtherField
	}
	return NoField
}

// FirewallSchema is the Schema of a firewall rule.
func FirewallSchema(path string) FieldType {
	switch path {
	case "allowed.IPProtocol", "allowed.ports", "creationTimestamp", "denied.IPProtocol", "denied.ports", "description",
		"destinationRanges", "kind", "name", "network", "selfLink", "sourceRanges", "sourceServiceAccounts", "sourceTags",
		"targetServiceAccounts", "targetTags":
		return TextField
	case "allowed", "denied", "direction", "disabled", "id", "logConfig", "logConfig.enable", "logConfig.metadata",
		"params", "params.resourceManagerTags", "priority":
		return OtherField
	}
	return NoField
}
