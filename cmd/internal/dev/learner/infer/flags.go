package infer

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
)

// learnInputs finds what each input sets. The anchor's values are split into those of its optional inputs and
// the rest, which are fixed. Each other input sets what a line with it has beyond that.
func (s *study) learnInputs() error {
	for _, name := range s.anchor.given.names() {
		if s.anchor.request.targetHas(name) {
			s.scopes = append(s.scopes, name)
		}
	}
	s.core, s.fixed = s.anchor.given, s.anchor.request.values
	for _, name := range s.anchor.given.names() {
		if !slices.Contains(s.scopes, name) {
			s.separate(name)
		}
	}
	for _, name := range s.anchor.given.names() {
		if slices.Contains(s.scopes, name) {
			continue
		}
		if err := s.learnInput(name); err != nil && s.core.has(name) {
			return fmt.Errorf("it needs %s: %w", name, err)
		}
	}
	for _, input := range s.inputs {
		if s.row.Input(input.Name) != nil || slices.Contains(s.scopes, input.Name) || s.omitted[input.Name] != "" {
			continue
		}
		if err := s.learnInput(input.Name); err != nil {
			s.leaveOut(input.Name, err.Error())
		}
	}
	return nil
}

// separate takes what one of the anchor's inputs sets out of the fixed values. If a line works without the input,
// or with another in its place, it leaves the core too.
func (s *study) separate(name string) {
	if rest := s.complete(s.core.without(name)); !rest.has(name) {
		if p := s.try(rest); p.err == nil && p.request.sameTarget(s.anchor.request) {
			s.core, s.fixed = rest, p.request.values
			return
		} else if p.err == nil || s.input(name).Kind == row.Switch && (strings.Contains(name, "global") || s.excludesScope(name)) {
			s.scopes = append(s.scopes, name)
			return
		}
	}
	others := s.guesses(s.anchor.given)
	for _, rival := range slices.Backward(excluded(s.syntax, name)) {
		if s.input(rival) != nil {
			others = slices.Insert(others, 0, *s.input(rival))
		}
	}
	for _, other := range others {
		swapped := s.with(s.anchor.given.without(name), other.Name)
		if swapped.has(name) {
			continue
		}
		if p := s.try(swapped); p.err == nil && p.request.sameTarget(s.anchor.request) {
			s.core = s.core.without(slices.DeleteFunc(s.core.names(), swapped.has)...)
			s.keepFixed(p.request.values)
			s.alternatives = true
			return
		} else if p.err == nil && slices.Contains(excluded(s.syntax, name), other.Name) {
			s.scopes = append(s.scopes, name)
			return
		}
	}
	for _, each := range s.input(name).Cases {
		if p := s.try(s.anchor.given.set(name, sample.Value{Text: each.Word})); p.err == nil && p.request.sameTarget(s.anchor.request) {
			s.keepFixed(p.request.values)
		}
	}
}

func (s *study) excludesScope(name string) bool {
	return slices.ContainsFunc(excluded(s.syntax, name), sample.IsPlace)
}

func (s *study) keepFixed(other values) {
	s.fixed = maps.Clone(s.fixed)
	maps.DeleteFunc(s.fixed, func(at, value string) bool { return other[at] != value })
}

// accepted is a line with the input that gcloud takes: the core, or else the anchor, with whatever gcloud asks for.
func (s *study) accepted(name string) probe {
	if s.anchor.given.has(name) {
		return s.anchor
	}
	p := s.insist(s.with(s.core, name))
	if errors.Is(p.err, errRefused) && s.alternatives {
		if anchored := s.try(s.with(s.anchor.given, name)); anchored.err == nil {
			return anchored
		}
	}
	if input := s.input(name); errors.Is(p.err, errRefused) && len(input.Cases) == 0 {
		usual := s.values[name]
		s.values[name] = s.newValue(name, sample.Small)
		if input.Kind == row.Duration { // these more often have a lower bound
			s.values[name] = s.newValue(name, sample.Awkward)
		}
		if other := s.insist(s.with(s.core, name)); other.err == nil {
			return other
		}
		s.values[name] = usual
	}
	return p
}

// learnInput admits an input, and those that it came with, or notes it as a scope.
func (s *study) learnInput(name string) error {
	if s.row.Input(name) != nil {
		return nil
	}
	p := s.accepted(name)
	if p.err != nil {
		return p.err
	}
	if !p.request.sameTarget(s.anchor.request) {
		if kind := s.input(name).Kind; !p.request.targetHas(name) && kind != row.Switch {
			return errors.New("it changes the path in no plain way")
		}
		s.scopes = append(s.scopes, name)
		return nil
	}
	// A question that goes ahead by itself does no harm where gcloud would not have asked it.
	more := len(p.outcome.Prompts) - len(s.anchor.outcome.Prompts)
	if p.outcome.Display.Filter != s.anchor.outcome.Display.Filter || more > 0 || more < 0 && s.row.Asks != row.GoesAhead {
		return errors.New("it also filters what is printed, or changes the questions")
	}
	var companions []string
	for _, other := range p.given.names() {
		if other != name && !s.core.has(other) && !slices.Contains(s.scopes, other) {
			companions = append(companions, other)
		}
	}
	// A companion that works alone is learned alone. The others are learned now, from this line.
	together := []string{name}
	for _, other := range companions {
		if s.row.Input(other) == nil && !s.accepted(other).given.has(name) {
			if err := s.learnInput(other); err != nil {
				return fmt.Errorf("it needs %s: %w", other, err)
			}
		}
		if s.row.Input(other) == nil && !slices.Contains(s.scopes, other) {
			together = append(together, other)
		}
	}
	if s.row.Input(name) != nil { // a companion brought it along
		return nil
	}
	together = slices.DeleteFunc(together, func(other string) bool { return s.row.Input(other) != nil })
	learned, err := s.explain(p, together)
	if err != nil {
		return err
	}
	for _, input := range learned {
		if !s.core.has(input.Name) {
			input.Needs = slices.DeleteFunc(append(slices.Clone(companions), name), func(other string) bool { return other == input.Name })
		}
		input.Required = s.core.has(input.Name)
		s.row.Inputs = append(s.row.Inputs, input)
	}
	return nil
}

// expected is what the fixed values and the inputs learned so far make of a line.
func (s *study) expected(set given) values {
	made := maps.Clone(s.fixed)
	for _, input := range s.row.Inputs {
		if !set.has(input.Name) {
			continue
		}
		settings := input.Settings
		for _, each := range input.Cases {
			if each.Word == set[input.Name].Text {
				settings = slices.Concat(settings, each.Settings)
			}
		}
		for _, setting := range settings {
			made[setting.At] = setting.Value
		}
	}
	return made
}

// news is what a line sets that nothing learned so far accounts for. A value that has gone is set to "".
func (s *study) news(p probe) values {
	expected := s.expected(p.given)
	found := p.request.values.beyond(expected)
	for at, value := range expected {
		if _, kept := p.request.values[at]; !kept && value != "{}" && value != "" {
			found[at] = ""
		}
	}
	return found
}

// explain shares out a line's news among inputs that only come together. A choice gets what varies with its word,
// and the first input gets the rest.
func (s *study) explain(p probe, together []string) (learned []row.Input, err error) {
	common := s.news(p)
	for _, name := range together {
		input := *s.input(name)
		input.Cases = nil
		byWord := map[string]values{}
		for _, each := range s.input(name).Cases {
			if varied := s.try(p.given.set(name, sample.Value{Text: each.Word})); varied.err == nil && varied.request.sameTarget(p.request) {
				byWord[each.Word] = s.news(varied)
				input.Cases = append(input.Cases, each)
			}
		}
		shared := s.news(p)
		for _, found := range byWord {
			maps.DeleteFunc(shared, func(at, value string) bool { other, has := found[at]; return !has || other != value })
		}
		for i, each := range input.Cases {
			input.Cases[i].Settings = byWord[each.Word].beyond(shared).settings()
		}
		maps.DeleteFunc(common, func(at, _ string) bool { _, has := shared[at]; return !has })
		learned = append(learned, input)
	}
	learned[0].Settings = common.settings()
	for i, input := range learned {
		effective := slices.ContainsFunc(input.Cases, func(c row.Case) bool { return len(c.Settings) > 0 }) || len(input.Cases) > 0 && len(input.Settings) > 0
		if !effective && !mentions(p.request.values, input.Name) && (i == 0 || len(input.Cases) == 0) {
			return nil, fmt.Errorf("the value of %s does not show in the request", input.Name)
		}
	}
	return learned, nil
}

func mentions(v values, name string) bool {
	return slices.ContainsFunc(v.settings(), func(setting row.Setting) bool { return strings.Contains(setting.Value, "{"+name+"}") })
}
