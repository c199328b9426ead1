package infer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// given is the inputs of one line, by name. A name with a slash is a property.
type given map[string]sample.Value

func (g given) has(name string) bool {
	_, found := g[name]
	return found
}

func (g given) names() []string { return slices.Sorted(maps.Keys(g)) }

func (g given) without(names ...string) given {
	rest := maps.Clone(g)
	maps.DeleteFunc(rest, func(name string, _ sample.Value) bool { return slices.Contains(names, name) })
	return rest
}

func (g given) set(name string, value sample.Value) given {
	changed := maps.Clone(g)
	changed[name] = value
	return changed
}

// usualValue is the value that an input has in every probe. No two inputs share one.
func (s *study) usualValue(name string) sample.Value {
	if _, chosen := s.values[name]; !chosen {
		s.values[name] = s.newValue(name, sample.Fitting)
	}
	return s.values[name]
}

func (s *study) newValue(name string, style sample.Style) (value sample.Value) {
	input := row.Input{Name: name, Kind: row.Text}
	if known := s.input(name); known != nil {
		input = *known
	}
	if i := slices.IndexFunc(input.Cases, func(c row.Case) bool { return !strings.Contains(strings.ToLower(c.Word), "unspecified") }); i >= 0 {
		return sample.Value{Text: input.Cases[i].Word}
	}
	input.Scope = sample.IsPlace(name)
	random := sample.Random(0, name)
	for range 50 {
		value = sample.Of(input, style, random)
		if !slices.ContainsFunc(slices.Collect(maps.Values(s.values)), func(other sample.Value) bool {
			return strings.HasPrefix(other.Text, value.Text) || strings.HasPrefix(value.Text, other.Text)
		}) {
			break
		}
	}
	return value
}

// probe is one line, and its request with the inputs' values taken out again.
type probe struct {
	given   given
	line    trial.Line
	outcome trial.Outcome
	method  *discovery.Method
	request request
	err     error // why the line is not one plain request
}

var errRefused = errors.New("gcloud refuses every line that was tried")

// try runs a line that prints nothing, which is cheapest.
func (s *study) try(set given) probe { return s.run(set, "--format=none") }

func (s *study) run(set given, more ...string) probe {
	var inputs []sample.Given
	for _, input := range s.inputs {
		if value, found := set[input.Name]; found {
			inputs = append(inputs, sample.Given{Input: input, Value: value})
		}
	}
	line := sample.ForPolicy(sample.Line(s.row.Command, inputs), s.row.Action, sample.Random(0)).With(more...)
	line.Env = map[string]string{}
	for name, value := range set {
		if strings.Contains(name, "/") {
			line.Env[sample.Variable(name)] = value.Text
		}
	}
	p := probe{given: set, line: line, outcome: s.gcloud.Run(line)}
	p.outcome.Requests = trial.WithoutPeek(p.outcome.Requests)
	if p.method, p.err = s.mainMethod(p.outcome); p.err == nil {
		p.request, p.err = s.generalise(p)
	}
	return p
}

// mainMethod is that of the first request, where the others only follow it up.
func (s *study) mainMethod(outcome trial.Outcome) (*discovery.Method, error) {
	if len(outcome.Requests) == 0 && outcome.Exit == 0 {
		return nil, errors.New("it sends no request")
	} else if len(outcome.Requests) == 0 {
		return nil, fmt.Errorf("%w: %s", errRefused, complaint(outcome))
	}
	first := outcome.Requests[0]
	method, err := s.library.Find(first.Method, first.Address())
	if err != nil {
		return nil, fmt.Errorf("%w: %s %s", err, first.Method, first.URL)
	}
	polled := false
	for _, later := range outcome.Requests[1:] {
		polls := strings.Contains(later.URL, stub.OperationPrefix)
		pages := later.Address().Path == first.Address().Path && later.Address().Query().Has("pageToken")
		writesPolicy := s.row.Action.IsPolicy() && strings.HasSuffix(later.Address().Path, "setIamPolicy")
		if polled = polled || polls; !polls && !pages && !writesPolicy && (!polled || later.Method != "GET") {
			return nil, fmt.Errorf("it takes several requests: %s, then %s %s", method.ID, later.Method, later.Address().Path)
		}
	}
	if outcome.Exit != 0 {
		return nil, fmt.Errorf("gcloud fails on the stub's answer: %s", complaint(outcome))
	}
	return method, nil
}

func complaint(outcome trial.Outcome) string {
	text := outcome.Stderr[max(0, strings.LastIndex(outcome.Stderr, "ERROR:")):]
	text, _, _ = strings.Cut(text, "Usage:")
	return strings.Join(strings.Fields(text), " ")
}

// wanted is a flag that gcloud's complaint names, and that could be added to the line.
func (s *study) wanted(p probe) (name string, found bool) {
	words := strings.FieldsFunc(complaint(p.outcome), func(r rune) bool { return r != '-' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	slices.SortStableFunc(words, func(a, b string) int { return placeFirst(a) - placeFirst(b) })
	for _, word := range words {
		name, isFlag := strings.CutPrefix(word, "--")
		if isFlag && s.input(name) != nil && !p.given.has(name) && !slices.ContainsFunc(excluded(s.syntax, name), p.given.has) {
			return name, true
		}
	}
	return "", false
}

func placeFirst(name string) int {
	if sample.IsPlace(name) {
		return 0
	}
	return 1
}

// insist tries a line, and adds the flags that gcloud asks for.
func (s *study) insist(set given) probe {
	p := s.try(set)
	for range 5 {
		name, found := s.wanted(p)
		if !found || !errors.Is(p.err, errRefused) {
			break
		}
		p = s.try(s.with(p.given, name))
	}
	return p
}
