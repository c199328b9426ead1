package cli

import (
	"context"

	"github.com/gcops/gcops/ops/host"
)

// ReadStdin reads the text that was piped in, until a signal or the deadline. A terminal holds none.
func (p Process) ReadStdin(ctx context.Context, limit host.Limit) (string, error) {
	if p.Stdin == nil || isTerminal(p.Stdin) {
		return "", nil
	}
	return UntilDone(ctx, func() (string, error) { return host.ReadText(p.Stdin, limit) })
}

// UntilDone gives up at a signal or the deadline on a read that cannot be cancelled, as that of a pipe.
func UntilDone(ctx context.Context, read func() (string, error)) (string, error) {
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return text, err
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}
