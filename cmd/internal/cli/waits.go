package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/gcops/gcops/ops/progress"
)

// tick is how long a wait lasts before it is worth a word, and how often the clock moves.
const tick = time.Second

// waits are the things that a command is waiting for. A terminal gets one live line for all of them;
// a log gets a plain line only when something changes.
type waits struct {
	running []*wait
	clock   *time.Timer
	drawn   int // columns of the live line
}

type wait struct {
	subject, state string
	since          time.Time
	logged         bool
}

func (w *wait) String() string { return "Waiting for " + w.subject + ": " + w.state }

func (r *reporter) wait(event progress.Event) {
	if r.muted {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	i := slices.IndexFunc(r.waits.running, func(w *wait) bool { return w.subject == event.Subject })
	switch {
	case event.Kind == progress.Finished:
		if i >= 0 {
			r.waits.running = slices.Delete(r.waits.running, i, i+1)
			r.draw("")
		}
	case i < 0:
		w := &wait{subject: event.Subject, state: event.Detail, since: time.Now()}
		if r.waits.running = append(r.waits.running, w); r.shows(verbosityInfo) {
			r.show(w)
		}
		if r.waits.clock == nil {
			r.waits.clock = time.AfterFunc(tick, r.tick)
		}
	case r.waits.running[i].state != event.Detail:
		r.waits.running[i].state = event.Detail
		r.show(r.waits.running[i])
	}
}

func (r *reporter) tick() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.waits.running) == 0 {
		r.waits.clock = nil
		return
	}
	for i, w := range r.waits.running {
		if r.live && i == 0 || !r.live && !w.logged {
			r.show(w)
		}
	}
	r.waits.clock.Reset(tick)
}

func (r *reporter) show(w *wait) {
	if !r.live {
		w.logged = true
		_, _ = io.WriteString(r.stderr, printable(w.String())+"\n")
		return
	}
	tail := fmt.Sprintf(" (%s)", time.Since(w.since).Round(time.Second))
	if others := len(r.waits.running) - 1; others > 0 {
		tail += fmt.Sprintf(", and %d more", others)
	}
	// A line that wrapped could not be drawn over.
	room := cmp.Or(terminalWidth(r.stderr), 80) - 1 - len(tail)
	r.draw(runewidth.Truncate(strings.Join(strings.Fields(printable(w.String())), " "), room, "...") + tail)
}

// makeRoom clears the live line before a result goes to the same terminal. The next tick draws it again.
func (r *reporter) makeRoom() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.draw("")
}

// draw replaces the live line, with carriage returns alone so that any console understands.
func (r *reporter) draw(line string) {
	if line != "" || r.waits.drawn > 0 {
		_, _ = io.WriteString(r.stderr, "\r"+strings.Repeat(" ", r.waits.drawn)+"\r"+line)
		r.waits.drawn = runewidth.StringWidth(line)
	}
}
