// Package check tells, with no credentials or network, which of a configuration's calls gcops would run.
package check

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

// Verdict is what gcops would do with a call.
type Verdict string

// The verdicts.
const (
	Runs       Verdict = "runs"
	CannotTell Verdict = "cannot tell"
	Refused    Verdict = "refused"
)

func (v Verdict) weight() int { return slices.Index([]Verdict{Runs, CannotTell, Refused}, v) }

// Call is one call and its verdict.
type Call struct {
	configuration.Place
	Verdict Verdict `json:"verdict"`
	Command string  `json:"command,omitempty"` // its first words, and no value that may be a secret
	Reason  string  `json:"reason,omitempty"`

	nth int // among the calls that were written at the place
}

func (c Call) String() string {
	return strings.Join(slices.DeleteFunc([]string{string(c.Verdict), c.Command, c.Reason}, func(part string) bool { return part == "" }), ": ")
}

// Need is a program, or a construct that needs a shell, and a place that uses it.
type Need struct {
	configuration.Place
	Name string `json:"name"`
}

// Report is all that a check found.
type Report struct {
	Calls    []Call              `json:"calls"`
	Programs []Need              `json:"programs"`
	Shell    []Need              `json:"shell"`
	Unread   []configuration.Gap `json:"unread"`
}

// tidy leaves one verdict for each call, the worst of those that its callers and conditions gave.
func (r *Report) tidy() {
	slices.SortStableFunc(r.Calls, func(a, b Call) int {
		if a.Place != b.Place {
			return a.Compare(b.Place)
		}
		if a.nth != b.nth {
			return a.nth - b.nth
		}
		return b.Verdict.weight() - a.Verdict.weight()
	})
	r.Calls = slices.CompactFunc(r.Calls, func(a, b Call) bool { return a.Place == b.Place && a.nth == b.nth })
	slices.SortStableFunc(r.Programs, func(a, b Need) int { return strings.Compare(a.Name, b.Name) })
	r.Programs = slices.CompactFunc(r.Programs, func(a, b Need) bool { return a.Name == b.Name })
	slices.SortStableFunc(r.Shell, func(a, b Need) int { return a.Compare(b.Place) })
	r.Shell = slices.Compact(r.Shell)
}

// Count is the number of calls with the verdict.
func (r *Report) Count(verdict Verdict) (count int) {
	for _, call := range r.Calls {
		if call.Verdict == verdict {
			count++
		}
	}
	return count
}

// Print writes the report for a person, with each place in the form that editors follow.
func (r *Report) Print(w io.Writer) error {
	var text strings.Builder
	for _, call := range r.Calls {
		fmt.Fprintf(&text, "%s: %s\n", call.Place, call)
	}
	for _, gap := range r.Unread {
		fmt.Fprintf(&text, "%s: not read: %s\n", gap.Place, gap.Reason)
	}
	for _, need := range r.Shell {
		fmt.Fprintf(&text, "%s: needs a shell: %s\n", need.Place, need.Name)
	}
	for _, need := range r.Programs {
		fmt.Fprintf(&text, "%s: needs a program: %s\n", need.Place, need.Name)
	}
	fmt.Fprintf(&text, "Runs: %d. Refused: %d. Cannot tell: %d. Not read: %d.\n", r.Count(Runs), r.Count(Refused), r.Count(CannotTell), len(r.Unread))
	_, err := io.WriteString(w, text.String())
	return err
}
