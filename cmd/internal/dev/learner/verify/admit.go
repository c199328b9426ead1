// Package verify admits a row, and each flag in it, only where gcops then sends the same requests and prints the same
// output as gcloud, on values and answers that inference did not use.
package verify

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// Runner runs a line.
type Runner func(trial.Line) trial.Outcome

// Examiner puts one row to the test, and takes out of it what fails.
type Examiner struct {
	Row     *row.Row
	Gcloud  Runner
	Gcops   Runner            // with the row as it is at that moment
	Omitted map[string]string // gets the reason for each part that is taken out

	style sample.Style // of the values that gcloud takes for the row's required inputs
}

// The outcomes of a line that show no difference, and no agreement either.
var (
	errGcloudRefuses = errors.New("gcloud refuses the line")
	errGcopsRefuses  = errors.New("gcops refuses the line")
)

// differs tells a difference from agreement and from a refusal, which changes nothing.
func differs(err error) bool {
	return err != nil && !errors.Is(err, errGcloudRefuses) && !errors.Is(err, errGcopsRefuses)
}

func (e *Examiner) check(line trial.Line) error {
	line, reference := Observe(e.Gcloud, e.Row, line)
	if reference.Exit != 0 {
		return fmt.Errorf("%w: %s", errGcloudRefuses, line)
	}
	ours := e.Gcops(line)
	err := Compare(e.Row, line, reference, ours)
	if err != nil && ours.Exit != 0 && len(ours.Requests) == 0 {
		return fmt.Errorf("%w: %w, on %s", errGcopsRefuses, err, line)
	} else if err != nil {
		return fmt.Errorf("%w, on %s", err, line)
	}
	return nil
}

func (e *Examiner) draft(route row.Route, seed uint64) draft {
	return newDraft(e.Row, route, seed, e.style)
}

// Admit says why the row must stay out, or leaves it with only what was verified.
func (e *Examiner) Admit() error {
	for _, step := range []func() error{e.routes, e.answers, e.places, e.properties, e.prompt, e.requiredInputs} {
		if err := step(); err != nil {
			return err
		}
	}
	e.names()
	e.repeats()
	e.async()
	e.listing()
	return e.flags()
}

// routes tries the shortest line of each. A later route holds the defaults for an earlier one, so if an earlier one
// differs, its flags must be refused, and with them its properties.
func (e *Examiner) routes() error {
	var first error
	var kept []row.Route
	for _, route := range e.Row.Routes {
		err := e.accepted(route)
		if first == nil {
			first = err
		}
		if err != nil {
			e.Omitted["the route "+route.Path] = err.Error()
			continue
		}
		kept = append(kept, route)
	}
	if len(kept) == 0 {
		return first
	}
	e.Row.Routes = kept
	for _, input := range slices.Clone(e.Row.Inputs) {
		if input.Scope && !slices.ContainsFunc(kept, func(route row.Route) bool { return slices.Contains(route.When, input.Name) }) {
			if input.Property != "" {
				return first
			}
			drop(e.Row, input.Name)
		}
	}
	return nil
}

// accepted checks a route on the first line that gcloud takes.
func (e *Examiner) accepted(route row.Route) (err error) {
	for _, style := range []sample.Style{e.style, sample.Small} {
		for seed := range uint64(3) {
			if err = e.check(newDraft(e.Row, route, seed+1, style).line()); !errors.Is(err, errGcloudRefuses) {
				e.style = style
				return err
			}
		}
	}
	return err
}

// usual is a draft on a route that gcloud takes.
func (e *Examiner) usual(route row.Route) draft {
	for seed := range uint64(3) {
		if d := e.draft(route, seed+1); e.Gcloud(d.line()).Exit == 0 {
			return d
		}
	}
	return e.draft(route, 1)
}

// answers looks at every field of the result, in another project, and at the default format once more.
func (e *Examiner) answers() error {
	for i, route := range e.Row.Routes {
		if slices.ContainsFunc(e.Row.Routes[:i], func(earlier row.Route) bool { return earlier.Type == route.Type }) {
			continue
		}
		whole := e.usual(route).line("--format=json", "--project=another-project")
		whole.Answers = trial.Answers{Seed: 11, Rich: true}
		if errors.Is(e.check(whole), errGcloudRefuses) {
			whole.Args = whole.Args[:len(whole.Args)-1] // --project may exclude the route's own flag
		}
		lines := []trial.Line{whole}
		for seed := range uint64(2) {
			if line := e.usual(route).line(); len(line.Answers.Fields) > 0 {
				line.Answers.Seed, line.Answers.Fields = 12+seed, line.Answers.Fields[:len(line.Answers.Fields)*int(seed)]
				lines = append(lines, line)
			}
		}
		for _, line := range lines {
			if err := e.check(line); err != nil && (line.Answers.Rich || !errors.Is(err, errGcloudRefuses)) {
				return err
			}
		}
	}
	return nil
}

// places tries the values of scope inputs for which gcloud may go elsewhere: global, a zone, a number, capitals.
func (e *Examiner) places() error {
	agreed := map[string]bool{}
	for _, odd := range []struct{ place, name string }{{"global", "1234567"}, {"europe-west1-d", "Odd_Name.x@y"}} {
		for _, route := range e.Row.Routes {
			texts := map[string]string{}
			for _, name := range route.When {
				text := odd.name
				if sample.IsPlace(name) {
					text = odd.place
				}
				if e.Row.Input(name).Kind == row.Text && !agreed[name+text] && (name == subject(route) || sample.IsPlace(name) && e.Row.API.Name != "compute") {
					texts[name], agreed[name+text] = text, true
				}
			}
			if err := e.oddValues(e.usual(route), texts); err != nil {
				return err
			}
		}
	}
	return nil
}

// oddValues tries the values together, and one by one unless that shows agreement.
func (e *Examiner) oddValues(d draft, texts map[string]string) error {
	all := d
	for name, text := range texts {
		all = all.setText(name, text)
	}
	if len(texts) == 0 || e.check(all.line("--format=none")) == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		err := e.check(d.setText(name, texts[name]).line("--format=none"))
		if differs(err) && texts[name] == "global" {
			e.Row.Input(name).Never = "global"
		} else if differs(err) {
			return err
		}
	}
	return nil
}

func (e *Examiner) routeOf(scope string) row.Route {
	return e.Row.Routes[max(0, slices.IndexFunc(e.Row.Routes, func(route row.Route) bool { return slices.Contains(route.When, scope) }))]
}

// properties sets them all, on each route, with and without the flags that they stand in for.
func (e *Examiner) properties() error {
	env := map[string]string{}
	var flags []string
	for _, input := range e.Row.Inputs {
		if input.Property != "" {
			env[sample.Variable(input.Property)], flags = sample.Of(input, e.style, sample.Random(4, input.Name)).Text, append(flags, input.Name)
		}
	}
	for _, route := range e.Row.Routes {
		for _, d := range []draft{e.usual(route), e.usual(route).without(flags...)} {
			line := d.line("--format=none")
			if line.Env = env; len(env) > 0 {
				if err := e.check(line); differs(err) {
					return err
				}
			}
		}
	}
	return nil
}

// prompt gives a question no answer, and then the answer no.
func (e *Examiner) prompt() error {
	if e.Row.Asks == "" {
		return nil
	}
	for _, answer := range []string{"", "n\n"} {
		line := e.usual(e.Row.Routes[0]).line()
		line.Stdin = answer
		reference, ours := e.Gcloud(line), e.Gcops(line)
		if (len(reference.Requests) == 0) != (len(ours.Requests) == 0) {
			return fmt.Errorf("with the answer %q, only one of gcloud and gcops goes ahead", answer)
		}
	}
	return nil
}

// names tries the resource's relative name on each route, and its URL.
func (e *Examiner) names() {
	for i := range e.Row.Inputs {
		input := &e.Row.Inputs[i]
		var lines []trial.Line
		for _, route := range e.Row.Routes {
			if subject(route) != input.Name || input.Kind != row.Text {
				continue
			}
			prefixes := []string{""}
			if len(lines) == 0 {
				prefixes = append(prefixes, "https://"+e.Row.API.Host+".googleapis.com/"+e.Row.API.Path+"/")
			}
			for _, prefix := range prefixes {
				if d, found := e.usual(route).named(*input, prefix); found {
					lines = append(lines, d.line("--format=none"))
				}
			}
		}
		if len(lines) > 0 {
			e.takeNames(input, lines)
		}
	}
}

// takeNames lets an input take names if gcloud reads one as gcops does, and none otherwise.
func (e *Examiner) takeNames(input *row.Input, lines []trial.Line) {
	input.Names = true
	agreed := false
	for _, line := range lines {
		err := e.check(line)
		if differs(err) {
			e.Omitted["whole names for "+input.Name], agreed = err.Error(), false
			break
		}
		agreed = agreed || err == nil
	}
	input.Names = agreed
}

func (e *Examiner) repeats() {
	for i := range e.Row.Inputs {
		input := &e.Row.Inputs[i]
		d := e.usual(e.routeOf(input.Name))
		if !input.Repeats {
			continue
		}
		line := d.with(input.Name).line("--format=json")
		line.Args = slices.Insert(line.Args, i+1, sample.Of(*input, e.style, d.random("second")).Text) // a row's arguments come first
		if err := e.check(line); err != nil {
			input.Repeats, e.Omitted["several of "+input.Name] = false, err.Error()
		}
	}
}

func (e *Examiner) async() {
	if e.Row.Async == nil {
		return
	}
	d, flag := e.usual(e.Row.Routes[0]), "--async"
	if e.Row.Async.Default {
		flag = "--no-async"
	}
	if err := errors.Join(e.check(d.line(flag)), e.check(d.line(flag, "--format=json"))); err != nil {
		e.Omitted["async"] = err.Error()
		dropAsync(e.Row)
	}
}

// listing tries the flags that every list has: three of them together, and one by one unless that shows agreement.
func (e *Examiner) listing() {
	if e.Row.Action != row.Lists {
		return
	}
	const shown = "--format=value(name)"
	flags := []string{filterFlag, sortFlag, pageSizeFlag}
	if e.check(e.usual(e.Row.Routes[0]).line(filterFlag, sortFlag, pageSizeFlag, shown)) == nil {
		flags = nil
	}
	if len(e.Row.List.Scopes) > 0 {
		flags = append(flags, "--filter=name:amber") // which the server gets on some routes
	}
	for _, flag := range append(flags, limitFlag, "--uri") {
		name, _, _ := strings.Cut(flag[2:], "=")
		for i, route := range e.Row.Routes {
			if e.Row.Refuses(name) || i > 0 && name != "uri" && name != "filter" {
				break
			}
			line := e.usual(route).line(flag, shown)
			if name == "uri" {
				line = e.usual(route).line(flag)
			}
			if err := e.check(line); err != nil {
				e.Omitted[name], e.Row.Refused = err.Error(), append(e.Row.Refused, name)
			}
		}
	}
}
