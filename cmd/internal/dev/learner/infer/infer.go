// Package infer works out a command's row from what gcloud sends and prints, with a recognisable value in each input.
// What it finds is a guess until package verify has agreed.
package infer

import (
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/gcloud"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// Gcloud is the reference.
type Gcloud interface {
	Syntax(command string) gcloud.Argument
	Run(trial.Line) trial.Outcome
}

// Omissions say why inputs were left out, by name.
type Omissions map[string]string

// study is the work on one command.
type study struct {
	gcloud  Gcloud
	library *discovery.Library
	syntax  gcloud.Argument
	inputs  []row.Input // that may be probed
	values  given       // the usual value of each
	anchor  probe       // a line that works, which the others vary
	scopes  []string    // the inputs that change where the request goes

	core         given  // the inputs that every line on the anchor's route has
	fixed        values // what such a line sends whatever else it has
	alternatives bool   // a line needs one of several inputs besides

	row     *row.Row
	omitted Omissions
}

// mostInputs bounds the time that one command takes, and the size of its row.
const mostInputs = 120

// Row studies a command. The error says why it cannot be a row.
func Row(reference Gcloud, library *discovery.Library, command string) (*row.Row, Omissions, error) {
	s := &study{
		gcloud: reference, library: library, syntax: reference.Syntax(command),
		values: given{}, row: &row.Row{Command: command}, omitted: Omissions{},
	}
	if verb := row.Action(command[strings.LastIndex(command, " ")+1:]); verb.IsPolicy() {
		s.row.Action = verb
	}
	if s.readSyntax(); len(s.inputs) > mostInputs {
		return nil, nil, errors.New("it has too many flags to try")
	}
	for _, step := range []func() error{s.findAnchor, s.learnResult, s.learnInputs, s.learnRoutes, s.learnRules, s.learnListing} {
		if err := step(); err != nil {
			return nil, nil, err
		}
	}
	return s.row, s.omitted, nil
}

func (s *study) leaveOut(name, reason string) { s.omitted[name] = reason }

// mostGuesses bounds the flags that are tried on a command that works with none.
const mostGuesses = 6

// findAnchor looks for the shortest line that sends one request: with the required inputs, then with a place or
// another flag as well, then with numbers for names.
func (s *study) findAnchor() error {
	s.anchor = s.insist(s.complete(given{}))
	for _, name := range s.anchor.given.names() {
		cases := s.input(name).Cases
		for _, each := range cases[:min(len(cases), mostGuesses)] {
			if other := s.anchor.given.set(name, sample.Value{Text: each.Word}); errors.Is(s.anchor.err, errRefused) && s.insist(other).err == nil {
				s.anchor, s.values[name] = s.insist(other), other[name]
			}
		}
	}
	first := s.anchor
	base, reason := first.given, first.err
	for _, guess := range s.guesses(first.given) {
		if s.anchor.err == nil || errors.Is(s.anchor.err, discovery.ErrUnknown) && !locates(guess) {
			break
		}
		s.anchor = s.insist(s.with(base, guess.Name))
		if errors.Is(reason, errRefused) && !errors.Is(s.anchor.err, errRefused) {
			reason = s.anchor.err
		}
		if locates(guess) {
			base = s.anchor.given
		}
	}
	if s.anchor.err != nil && errors.Is(reason, errRefused) {
		small := given{}
		for _, name := range first.given.names() {
			s.values[name] = s.newValue(name, sample.Small)
			small[name] = s.values[name]
		}
		s.anchor = s.try(small)
	}
	if s.anchor.err != nil {
		return reason
	}
	return nil
}

// guesses are the inputs that a line lacks and would most likely work with: those that locate, then those that stand alone.
func (s *study) guesses(set given) []row.Input {
	rank := func(input row.Input) int {
		if locates(input) {
			return 0
		}
		return 1 + len(s.with(set, input.Name).without(set.names()...)) + strings.Count(input.Name, "-") + 3*strings.Count(input.Name, "labels")
	}
	guesses := slices.DeleteFunc(slices.Clone(s.inputs), func(input row.Input) bool { return set.has(input.Name) })
	slices.SortStableFunc(guesses, func(a, b row.Input) int { return rank(a) - rank(b) })
	return guesses[:min(len(guesses), mostGuesses)]
}

func locates(input row.Input) bool {
	return input.IsArgument() || slices.Contains([]string{"location", "region", "zone"}, input.Name)
}
