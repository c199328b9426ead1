package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/redact"
)

type verbosity string

const (
	verbosityDebug   verbosity = "debug"
	verbosityInfo    verbosity = "info"
	verbosityWarning verbosity = "warning"
	verbosityError   verbosity = "error"
)

var verbosities = []verbosity{verbosityDebug, verbosityInfo, verbosityWarning, verbosityError, "critical", "none"}

// reporter writes everything but results. It is safe for concurrent use.
type reporter struct {
	stderr, stdout io.Writer
	level          verbosity
	muted          bool
	live           bool // stderr is a terminal that can redraw a line
	colour         bool

	mutex   sync.Mutex
	waits   waits
	planErr error
}

func newReporter(process Process) *reporter {
	live := isTerminal(process.Stderr) && process.Env.Get("TERM") != "dumb"
	return &reporter{
		stderr: process.Stderr, stdout: process.Stdout, live: live,
		colour: live && process.Env.Get("TERM") != "" && process.Env.Get("NO_COLOR") == "",
	}
}

func (r *reporter) configure(settings *config.Config) (err error) {
	if level := settings.Lookup(config.Verbosity); level.Value != "" {
		if r.level, err = OneOf(verbosities...)(level.Value); err != nil {
			return fmt.Errorf("%s: %w", level.Source, err)
		}
	}
	enabled, err := settings.Bool(config.UserOutputEnabled, true)
	r.muted = !enabled
	return err
}

func (r *reporter) shows(level verbosity) bool {
	return slices.Index(verbosities, level) >= slices.Index(verbosities, cmp.Or(r.level, verbosityWarning))
}

func (r *reporter) event(event progress.Event) {
	switch event.Kind {
	case progress.Waiting, progress.Finished:
		r.wait(event)
	case progress.Retrying:
		r.warn(event.Subject + ": " + event.Detail + "; trying again")
	case progress.Warning:
		r.warn(event.Subject + ": " + event.Detail)
	case progress.Exchanged:
		r.write("", redact.Text(event.Subject)+"\n"+redact.Text(event.Detail)+"\n")
	case progress.Planned:
		r.mutex.Lock()
		defer r.mutex.Unlock()
		_, err := fmt.Fprintln(r.stdout, printable(strings.TrimSpace(redact.Text(event.Subject)+" "+redact.Text(event.Detail))))
		r.planErr = cmp.Or(r.planErr, err)
	}
}

func (r *reporter) status(message string) {
	if !r.muted {
		r.write("", message+"\n")
	}
}

func (r *reporter) warn(message string) {
	if r.shows(verbosityWarning) {
		r.write(r.label("WARNING:", yellow), redact.Text(message)+"\n")
	}
}

func (r *reporter) failure(command string, err error) {
	if r.shows(verbosityError) {
		r.write(r.label("ERROR:", red), fmt.Sprintf("(%s) %s\n", command, redact.Text(err.Error())))
	}
}

func (r *reporter) ask(question string) { r.write("", question) }

type ink string

const (
	red    ink = "\x1b[1;31m"
	yellow ink = "\x1b[1;33m"
)

func (r *reporter) label(word string, colour ink) string {
	if r.colour {
		return string(colour) + word + "\x1b[0m "
	}
	return word + " "
}

func (r *reporter) write(label, text string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.draw("")
	_, _ = io.WriteString(r.stderr, label+printable(text))
}

// printable keeps a server's words from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
