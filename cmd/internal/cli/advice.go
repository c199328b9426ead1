package cli

import (
	"errors"
	"fmt"

	"github.com/gcops/gcops/ops"
)

// Advice says, in terms of the command line, how to get past an error from ops. It is "" for an error that it does not know.
type Advice func(error) string

// advised adds what the command, or the nearest group above it, has to say of an error.
func (l *line) advised(err error) error {
	advice := adviseOnDispute(err)
	if errors.Is(err, ops.ErrNoProject) {
		advice = "Give --project, or set GOOGLE_PROJECT."
	}
	for i := len(l.path) - 1; i >= 0 && advice == ""; i-- {
		if advise := l.path[i].Advice; advise != nil {
			advice = advise(err)
		}
	}
	if advice == "" {
		return err
	}
	return fmt.Errorf("%w\n%s", err, advice)
}
