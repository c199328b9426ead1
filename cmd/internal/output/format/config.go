package format

import (
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// config prints a record as INI sections, or as shell commands that export or unset its values.
type config struct {
	streaming
	options options
	out     *Output
	pruner  *pruner
}

func newConfig(f *Format, out *Output) *config {
	if f.options.has("title") {
		out.write(f.options.text("title", "") + "\n")
	}
	return &config{options: f.options, out: out, pruner: f.pruner(true)}
}

func (p *config) add(record value.Value, _ bool) error {
	record, err := p.pruner.apply(record)
	switch {
	case err != nil || record.Kind() != value.Map:
	case p.options.has("export") || p.options.has("unset"):
		p.variables("", record.AppendSorted(nil))
	default:
		p.out.write(section("", record))
	}
	return err
}

func section(label string, v value.Value) string {
	members := v.AppendSorted(nil)
	for item := range v.Items {
		members = append(members, value.Member{Name: strconv.Itoa(len(members)), Value: item})
	}
	var own, nested strings.Builder
	for _, member := range members {
		switch {
		case member.Value.IsNull():
			own.WriteString(member.Name + " (unset)\n")
		case member.Value.IsScalar():
			own.WriteString(member.Name + " = " + member.Value.String() + "\n")
		case label == "":
			nested.WriteString(section(member.Name, member.Value))
		default:
			nested.WriteString(section(label+"."+member.Name, member.Value))
		}
	}
	if label == "" || own.Len() == 0 {
		return own.String() + nested.String()
	}
	return "[" + label + "]\n" + own.String() + nested.String()
}

func (p *config) variables(prefix string, members []value.Member) {
	for _, member := range members {
		name, v := prefix+member.Name, member.Value
		switch {
		case v.Kind() == value.Map:
			p.variables(name+"_", v.AppendSorted(nil))
		case v.Kind() == value.List:
			index := 0
			for item := range v.Items {
				if item.Kind() != value.Map {
					item = value.MapOf([]value.Member{{Name: "I" + strconv.Itoa(index), Value: item}})
				}
				p.variables(name+"_", item.AppendSorted(nil))
				index++
			}
		case !p.options.has("export"):
			p.out.write("unset " + shellWord(name) + "\n")
		case v.IsNull():
			p.out.write(shellWord(name) + " (unset)\n")
		default:
			p.out.write("export " + shellWord(name) + "=" + shellWord(v.String()) + "\n")
		}
	}
}

// shellWord quotes as Python's shlex does.
func shellWord(text string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-"
	if text != "" && strings.Trim(text, safe) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'"
}
