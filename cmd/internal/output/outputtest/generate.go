// Package outputtest makes up formats and filters for the instances of the fake's awkward world.
package outputtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/output/transform"
)

// InstanceTable is the default format of `compute instances list`.
const InstanceTable = `table(name, zone.basename(), machineType.machine_type().basename(),
	scheduling.preemptible.yesno(yes=true, no=''), networkInterfaces.internal_ip():label=INTERNAL_IP,
	external_ip():label=EXTERNAL_IP, status)`

// Generate gives the same options for the same seed. Some are mistakes, as users' are. None
// depends on the time, or goes where docs/formats-and-filters.md says that gcops differs.
func Generate(seed uint64) output.Options {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	options := output.Options{DefaultFormat: InstanceTable, Verbatim: true, Transforms: transform.Compute}
	if g.chance(55) {
		options.Format = g.format()
		if g.chance(15) {
			options.Filter = g.filter(0)
		}
	} else {
		options.Format, options.Filter = "value(name)", g.filter(0)
		if g.chance(5) {
			options.Format, options.URI = "", g.chance(50)
		}
	}
	if g.chance(10) {
		options.Flatten = g.several(2, func() string { return g.word(flattenKeys) })
	}
	// When gcloud's filter crashes on one of these, any later stage hides it and prints a blank row.
	if strings.Contains(options.Filter, "[]") || strings.Contains(options.Filter, "trailoff") || strings.Contains(options.Filter, "sort(") {
		options.URI = false
		return options
	}
	if g.chance(12) && !strings.Contains(options.Format, ":format=") {
		options.SortBy = g.several(2, func() string { return g.word("_ ~") + g.word(sortKeys) })
	}
	if g.chance(5) {
		options.Limit = 1 + g.IntN(4)
	}
	if g.chance(4) {
		options.PageSize = 1 + g.IntN(3)
	}
	return options
}

// Flags spells options as the words of a command line.
func Flags(options output.Options) (flags []string) {
	for _, flag := range [][2]string{
		{"format", options.Format}, {"filter", options.Filter},
		{"sort-by", strings.Join(options.SortBy, ",")}, {"flatten", strings.Join(options.Flatten, ",")},
		{"limit", fmt.Sprintf("%.0d", options.Limit)}, {"page-size", fmt.Sprintf("%.0d", options.PageSize)},
	} {
		if flag[1] != "" {
			flags = append(flags, "--"+flag[0]+"="+flag[1])
		}
	}
	if options.URI {
		flags = append(flags, "--uri")
	}
	return flags
}

type generator struct{ *rand.Rand }

func (g generator) chance(percent int) bool { return g.IntN(100) < percent }

// word picks from a list of words, in which "_" is the empty one and "·" is a space.
func (g generator) word(list string) string {
	words := strings.Fields(list)
	if word := words[g.IntN(len(words))]; word != "_" {
		return strings.ReplaceAll(word, "·", " ")
	}
	return ""
}

func (g generator) several(most int, next func() string) (all []string) {
	for range 1 + g.IntN(most) {
		if one := next(); !slices.Contains(all, one) {
			all = append(all, one)
		}
	}
	return all
}

// keyed is a key with transforms that mostly suit its type.
func (g generator) keyed(transformPercent int) (key, transforms string, f family) {
	all := families()
	f = all[g.IntN(len(all))]
	key = g.word(f.keys)
	if key == "" || g.chance(transformPercent) {
		transforms = "." + g.word(f.transforms)
		for g.chance(20) {
			transforms += "." + g.word(anyTransforms)
		}
	}
	return key, transforms, f
}

func (g generator) format() string {
	name := g.word("table table table value value value csv csv get json json yaml yaml flattened text list default config")
	text := name
	if g.chance(30) {
		text += "[" + strings.Join(g.several(2, func() string { return g.word(printerOptions(name)) }), ",") + "]"
	}
	if g.chance(7) {
		return text
	}
	used := map[string]bool{}
	columns := g.several(4, func() string {
		key, transforms, _ := g.keyed(45)
		if used[sameKey(key)] {
			key, transforms = "kind", ""
		}
		used[sameKey(key)] = true
		column := strings.TrimPrefix(key+transforms, ".")
		for g.chance(15) {
			column += ":" + g.word(columnAttributes)
		}
		return column
	})
	sorts := func(column string) bool {
		return strings.Contains(column, ":sort") || strings.Contains(column, ":reverse")
	}
	if name == "table" && g.chance(8) && !slices.ContainsFunc(columns, sorts) {
		columns = append(columns, g.word(nestedColumns))
	}
	return text + "(" + strings.Join(columns, g.word(", ,· ·,·")) + ")"
}

func (g generator) filter(depth int) string {
	joiner := g.word("·AND· ·OR· ·")
	return strings.Join(g.several(1+g.IntN(3), func() string {
		negation := g.word("_ _ _ _ _ NOT· -")
		switch {
		case depth < 2 && g.chance(12):
			return strings.TrimPrefix(negation, "-") + "(" + g.filter(depth+1) + ")"
		case g.chance(8):
			return negation + g.word(bareWords)
		}
		return negation + g.comparison() + g.word("_ _ _ _ _ _ _ _ _ _ _ _ ·OR·name:bare ·status:*")
	}), joiner)
}

func (g generator) comparison() string {
	key, transforms, f := g.keyed(15)
	operator := g.word(": : : = = = != < <= > >= ~ !~")
	operand := g.word(f.operands)
	switch {
	case strings.HasSuffix(operator, "~") && !f.dated:
		operand = g.word(patterns)
	case len(operator) == 1 && strings.Contains(":=", operator) && !f.dated && g.chance(15):
		operand = "(" + operand + g.word("· , ,· ·OR·") + g.word(f.operands) + ")"
	case g.chance(15) && !f.dated:
		operand = g.word(anyOperands)
	}
	space := g.word("_ _ _ ·")
	return strings.TrimPrefix(key+transforms, ".") + space + operator + space + operand
}
