package stub

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// object is a JSON object.
type object map[string]any

func (o object) text(name string) string {
	text, _ := o[name].(string)
	return text
}

// maker makes up values. They stay small, because gcloud takes a millisecond to print ten lines.
type maker struct {
	document *discovery.Document
	answers  trial.Answers
	random   *rand.Rand
}

const deepest = 6

// width is how many fields are drawn for a message at each depth.
func (m maker) width(depth int) int {
	widths := []int{5, 2, 1}
	if m.answers.Rich {
		widths = []int{1000, 3, 2, 1}
	}
	if depth >= len(widths) {
		return 0
	}
	return widths[depth]
}

func (m maker) message(schema *discovery.Schema, depth int) object {
	made := object{}
	names := schema.Names()
	m.random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for i, name := range names {
		if i < m.width(depth) || depth < deepest && slices.Contains(m.answers.Fields, name) {
			made[name] = m.value(name, schema.Properties[name], depth+1)
		}
	}
	if schema.AdditionalProperties != nil && depth < deepest {
		for range 1 + m.random.IntN(2) {
			made[m.word()] = m.value("", schema.AdditionalProperties, depth+1)
		}
	}
	return made
}

func (m maker) value(name string, schema *discovery.Schema, depth int) any {
	schema = m.document.Resolve(schema)
	switch schema.Type {
	case "object":
		return m.message(schema, depth)
	case "array":
		items := make([]any, 1+m.random.IntN(2))
		for i := range items {
			items[i] = m.value(name, schema.Items, depth)
		}
		return items
	case "boolean":
		return m.random.IntN(3) > 0
	case "integer":
		return m.random.IntN(5000)
	case "number": // Google writes 2.0 as 2
		return float64(m.random.IntN(200)) / float64(1+m.random.IntN(2)*3)
	}
	return m.text(name, schema)
}

func (m maker) text(name string, schema *discovery.Schema) string {
	switch {
	case len(schema.Enum) > 1 && strings.HasSuffix(schema.Enum[0], "UNSPECIFIED"):
		return schema.Enum[1+m.random.IntN(len(schema.Enum)-1)]
	case len(schema.Enum) > 0:
		return schema.Enum[m.random.IntN(len(schema.Enum))]
	case schema.Format == "byte": // starts with the characters in which the two alphabets of base64 differ
		return base64.StdEncoding.EncodeToString(append([]byte{0xfb, 0xff}, m.word()...))
	case strings.HasSuffix(schema.Format, "int64"):
		return strconv.Itoa(m.random.IntN(1 << 30))
	case schema.Format == "google-duration":
		return strconv.Itoa(1+m.random.IntN(90000)) + "s"
	case strings.Contains(schema.Format, "date") || strings.HasSuffix(name, "Time") || strings.HasSuffix(name, "Timestamp"):
		return time.Unix(1_600_000_000+m.random.Int64N(100_000_000), 123_456_000).UTC().Format(time.RFC3339Nano)
	case schema.Format == "" && m.random.IntN(3) == 0:
		return fmt.Sprintf("projects/%s/locations/%s/things/%s", m.word(), m.word(), m.word())
	}
	return m.word()
}

func (m maker) word() string {
	words := []string{"amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heath"}
	return words[m.random.IntN(len(words))] + "-" + strconv.Itoa(m.random.IntN(1000))
}
