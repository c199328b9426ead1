package cli

import (
	"cmp"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/mattn/go-runewidth"
)

// Meter shows how far a long job is until stop is called: as a bar on a terminal, and in a log as a line now and then.
// read gives the share that is done, from 0 to 1, and the same in words.
func (c *Call) Meter(read func() (share float64, words string)) (stop func()) {
	r, done := c.reporter, make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		pause := 10 * time.Second
		if r.live {
			pause = time.Second / 5
		}
		for !r.muted {
			select {
			case <-done:
				return
			case <-time.After(pause):
				r.meter(read())
			}
			if !r.live {
				pause = min(2*pause, 5*time.Minute)
			}
		}
	})
	return func() {
		close(done)
		shown.Wait()
		r.write("", "")
	}
}

func (r *reporter) meter(share float64, words string) {
	const width = 24
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !r.live {
		_, _ = io.WriteString(r.stderr, words+"\n")
		return
	}
	filled := min(max(int(share*width), 0), width)
	line := "[" + strings.Repeat("#", filled) + strings.Repeat("-", width-filled) + "] " + words
	r.draw(runewidth.Truncate(line, cmp.Or(terminalWidth(r.stderr), 80)-1, "..."))
}
