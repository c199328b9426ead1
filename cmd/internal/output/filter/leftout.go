package filter

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// LeftOut counts the rows that gcloud would select though nobody means them. Scripts delete what a filter selects.
type LeftOut struct {
	count int
	names []string // of the first few
}

// Add notes one more row.
func (l *LeftOut) Add(row value.Value) {
	const mostNamed = 5
	if l.count++; l.count <= mostNamed {
		l.names = append(l.names, path.Base(cmp.Or(row.Field("name").Text(), "one with no name")))
	} else if l.count == mostNamed+1 {
		l.names = append(l.names, "...")
	}
}

// Warn tells of the rows, if there are any.
func (l *LeftOut) Warn(warn func(string), because string) {
	if l.count > 0 {
		warn(fmt.Sprintf("--filter: gcloud would also have listed %d (%s); gcops leaves them out, because %s", l.count, strings.Join(l.names, ", "), because))
	}
}

// reading is how the terms of one filter take a value that a row lacks. gcloud reads it as the word "null",
// or in an order as empty text, so `labels.env:l` and `lastStopTimestamp<2024` hold for it.
type reading struct {
	careful bool // such a term does not hold
	doubted bool // one held since this was last cleared
}
