package catalog

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
)

// noun is the group's own words, such as "topics".
func (l *learned) noun() string {
	words := strings.Fields(l.Command)
	return plain(words[max(len(words)-2, 0)])
}

func (l *learned) summary() string {
	switch verb := l.Command[strings.LastIndex(l.Command, " ")+1:]; {
	case l.Action == row.AddBinding:
		return "Grant a role on one of the " + l.noun()
	case l.Action == row.RemoveBinding:
		return "Take away a role on one of the " + l.noun()
	case l.Action == row.GetPolicy:
		return "Show the IAM policy of one of the " + l.noun()
	case l.Action == row.SetPolicy:
		return "Replace the IAM policy of one of the " + l.noun()
	case verb == "list":
		return "List " + l.noun()
	case verb == "describe":
		return "Show one of the " + l.noun()
	case verb == "create":
		return "Add to the " + l.noun()
	case verb == "delete", verb == "update":
		return strings.ToUpper(verb[:1]) + verb[1:] + " one of the " + l.noun()
	default:
		return "Run " + verb + " on the " + l.noun()
	}
}

func (l *learned) details() string {
	lines := []string{"This command was learned from gcloud. It calls " + l.API.Host + ".googleapis.com/" + l.API.Path + ":"}
	for _, route := range l.Routes {
		if line := "  " + strings.TrimSpace(route.Method+" "+route.Path); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// usage says what an input does by the fields that it sets.
func usage(input row.Input) string {
	if input.Scope {
		text := "Says where the resource is"
		if input.Property != "" {
			text += "; otherwise the property " + input.Property + " does"
		}
		return text
	}
	var fields []string
	for _, setting := range input.AllSettings() {
		if field := setting.At[1:]; setting.At[0] != '+' && setting.Value != maskValue && field != "" && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	if len(fields) == 0 {
		return "Goes into the request"
	}
	return "Sets " + strings.Join(fields, ", ")
}
