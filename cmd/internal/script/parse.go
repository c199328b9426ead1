package script

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// maxScript also bounds how deep a script can nest.
const maxScript = host.MiB

func parse(text string) (*syntax.File, error) {
	text, err := host.ReadText(strings.NewReader(text), maxScript)
	if err != nil {
		return nil, cli.Unsupportedf("the script is %w", err)
	}
	file, err := syntax.NewParser().Parse(shallow{strings.NewReader(text)}, "")
	if err != nil {
		return nil, cli.Usagef("syntax error, so none of the script was run: %w", err)
	}
	return file, nil
}

// parse reads a whole script, refuses what the interpreter cannot do, and adapts the rest to it.
func (s *shell) parse(text string) (*syntax.File, error) {
	file, err := parse(text)
	if err != nil {
		return nil, err
	}
	for node := range syntax.Preorder(file) {
		if tooDeep() {
			return nil, errTooDeep
		}
		if feature := lacking(node); feature != "" {
			return nil, cli.Unsupportedf("line %d: %w", node.Pos().Line(), unsupported(feature))
		}
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			s.functions.Store(function.Name.Value, true)
		}
	}
	s.adapt(file)
	return file, nil
}

// maxFrames is reached before the interpreter's own limit of 1,000 calls, which would end only a subshell.
const maxFrames = 8_000

var errTooDeep = errors.New("the script nests too deeply; look for a function that calls itself")

func tooDeep() bool { return runtime.Callers(maxFrames, make([]uintptr, 1)) > 0 }

// shallow stops the parser, which recurses, before nesting can exhaust the stack.
type shallow struct{ io.Reader }

func (r shallow) Read(p []byte) (int, error) {
	if tooDeep() {
		return 0, errTooDeep
	}
	return r.Reader.Read(p)
}

// reprint passes text that the interpreter will parse by itself through parse.
func (s *shell) reprint(text string) (string, error) {
	file, err := s.parse(text)
	if err != nil {
		return "", err
	}
	var adapted strings.Builder
	if err := syntax.NewPrinter().Print(&adapted, file); err != nil {
		return "", err
	}
	if _, err := syntax.NewParser().Parse(strings.NewReader(adapted.String()), ""); err != nil {
		return "", unsupported("a way to pass this text to eval or source")
	}
	return adapted.String(), nil
}

// open opens a redirect's file, or a script marked by `source`.
func (s *shell) open(ctx context.Context, path string, flag int, mode os.FileMode) (io.ReadWriteCloser, error) {
	call := interp.HandlerCtx(ctx)
	if path, sourced := strings.CutPrefix(path, ownPrefix); sourced {
		text, err := exported(call).ReadText(path, maxScript)
		if err != nil {
			return nil, err
		}
		if text, err = s.reprint(text); err != nil {
			s.abort(cli.WithExitCode(cli.ExitCode(err), &os.PathError{Op: "source", Path: path, Err: err}))
		}
		return borrowed{Reader: strings.NewReader(text)}, nil
	}
	// The process's own streams are not the script's within a pipe or a $(...).
	switch path {
	case "/dev/stdin":
		if file, ok := call.Stdin.(*os.File); ok {
			return borrowed{Reader: file}, nil
		}
	case "/dev/stdout":
		return borrowed{Writer: call.Stdout}, nil
	case "/dev/stderr":
		return borrowed{Writer: call.Stderr}, nil
	}
	return interp.DefaultOpenHandler()(ctx, path, flag, mode)
}

// borrowed is a stream that a redirect must not close.
type borrowed struct {
	io.Reader
	io.Writer
}

func (borrowed) Close() error { return nil }
