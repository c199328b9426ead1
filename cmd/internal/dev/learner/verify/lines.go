package verify

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// draft is a line in the making: a route of a row, and inputs with values that inference never saw.
type draft struct {
	row    *row.Row
	route  row.Route
	seed   uint64
	style  sample.Style
	values map[string]sample.Value
}

// newDraft has the inputs that the route needs. The seed must not be 0, which is inference's.
func newDraft(r *row.Row, route row.Route, seed uint64, style sample.Style) draft {
	d := draft{row: r, route: route, seed: seed, style: style, values: map[string]sample.Value{}}
	for _, input := range r.Inputs {
		if input.Required || slices.Contains(route.When, input.Name) {
			d.values[input.Name] = d.valueOf(input, style)
		}
	}
	return d
}

func (d draft) random(purpose string) *rand.Rand {
	return sample.Random(d.seed, d.row.Command, purpose)
}

func (d draft) valueOf(input row.Input, style sample.Style) sample.Value {
	switch random := d.random(input.Name); {
	case input.Kind == row.Switch && (input.Scope || style != sample.Awkward):
		if input.Scope || input.Cases[0].Word == "true" {
			return sample.Value{Text: "true"}
		}
		fallthrough
	case len(input.Cases) > 0:
		return sample.Value{Text: input.Cases[random.IntN(len(input.Cases))].Word}
	default:
		return sample.Of(input, style, random)
	}
}

func (d draft) has(name string) bool {
	_, found := d.values[name]
	return found
}

func (d draft) set(name string, value sample.Value) draft {
	d.values = maps.Clone(d.values)
	d.values[name] = value
	return d
}

func (d draft) setText(name, text string) draft { return d.set(name, sample.Value{Text: text}) }

func (d draft) without(names ...string) draft {
	d.values = maps.Clone(d.values)
	maps.DeleteFunc(d.values, func(name string, _ sample.Value) bool { return slices.Contains(names, name) })
	return d
}

// with adds inputs, and those that they need. It passes over one that does not go with what is there.
func (d draft) with(names ...string) draft {
	for _, name := range names {
		more := d
		for _, needed := range append([]string{name}, d.row.Input(name).Needs...) {
			if !more.has(needed) {
				more = more.set(needed, d.valueOf(*d.row.Input(needed), d.style))
			}
		}
		if _, _, clash := d.row.Clash(more.has); !clash {
			d = more
		}
	}
	return d
}

// line completes the draft. The stub's answers have the fields that the default format shows.
func (d draft) line(args ...string) trial.Line {
	for _, set := range d.row.OneOf {
		for _, name := range set {
			if !slices.ContainsFunc(set, d.has) {
				d = d.with(name)
			}
		}
	}
	var given []sample.Given
	for _, input := range d.row.Inputs {
		if d.has(input.Name) {
			given = append(given, sample.Given{Input: input, Value: d.values[input.Name]})
		}
	}
	line := sample.ForPolicy(sample.Line(d.row.Command, given), d.row.Action, d.random("policy")).With(args...)
	line.Answers = trial.Answers{Seed: d.seed, Fields: fieldsIn(d.row.Format + d.row.Unasked)}
	return line
}

var (
	identifier = regexp.MustCompile(`\b[a-z]\w*`)
	snake      = regexp.MustCompile(`_[a-z]`)
)

func fieldsIn(format string) (fields []string) {
	if !strings.Contains(format, "(") {
		return nil
	}
	for _, word := range identifier.FindAllString(format, -1) {
		fields = append(fields, snake.ReplaceAllStringFunc(word, func(pair string) string { return strings.ToUpper(pair[1:]) }))
	}
	return slices.Compact(slices.Sorted(slices.Values(fields)))
}

// named gives an input as a whole name, in another project, in place of the inputs that the name holds.
func (d draft) named(input row.Input, prefix string) (draft, bool) {
	template := nameOf(d.route, input)
	if template == "" {
		return d, false
	}
	var ids []string
	for _, variable := range template.Variables() {
		id := "other-project"
		if holder := d.row.Input(variable); holder != nil {
			id = d.valueOf(*holder, d.style).Text
			if id, _, _ = strings.Cut(id, ","); variable != input.Name && input.Scope {
				d = d.without(variable)
			} else if variable != input.Name {
				id = sample.Of(*holder, d.style, d.random("other")).Text
			}
		}
		ids = append(ids, id)
	}
	if input.Scope {
		d = d.without(slices.DeleteFunc(slices.Clone(d.route.When), func(name string) bool { return d.row.Input(name).Kind != row.Switch })...)
	}
	return d.setText(input.Name, prefix+string(template.Fill(ids...))), true
}

// Listing flags, with values that the stub's items tell apart.
const (
	filterFlag   = "--filter=name:(amber birch cedar delta ember)"
	pageSizeFlag = "--page-size=9"
	limitFlag    = "--limit=2"
	sortFlag     = "--sort-by=~name"
)

// Draw makes a line for a row at random: any route, flags, form of name, format and answers.
func Draw(r *row.Row, seed uint64) trial.Line {
	random := sample.Random(seed, r.Command)
	sometimes := func() bool { return random.IntN(3) == 0 }
	d := newDraft(r, r.Routes[random.IntN(len(r.Routes))], seed, sample.Fitting)
	flags := optional(r)
	random.Shuffle(len(flags), func(i, j int) { flags[i], flags[j] = flags[j], flags[i] })
	d = d.with(flags[:min(len(flags), random.IntN(5))]...)
	if last := r.Input(subject(d.route)); last != nil && last.Names && sometimes() {
		d, _ = d.named(*last, "")
	}
	var args []string
	for _, flag := range []struct {
		taken bool
		arg   string
	}{
		{true, "--project=drawn-project"},
		{true, "--format=" + []string{"json", "yaml", "value(name)"}[random.IntN(3)]},
		{r.Async != nil, "--async"},
		{r.Action == row.Lists && !r.Refuses("filter"), filterFlag},
		{r.Action == row.Lists && !r.Refuses("sort-by"), sortFlag},
		{r.Action == row.Lists && !r.Refuses("page-size"), pageSizeFlag},
	} {
		if sometimes() && flag.taken {
			args = append(args, flag.arg)
		}
	}
	line := d.line(args...)
	line.Answers.Rich = random.IntN(4) == 0
	return line
}
