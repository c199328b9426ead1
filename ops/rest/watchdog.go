package rest

import (
	"io"
	"time"
)

// leastProgress is how many bytes show that a connection is alive. One that only drips would otherwise never end.
const leastProgress = 1 << 10

// watch puts the watchdog off for as long as the reader makes progress.
func watch(reader io.Reader, watchdog *time.Timer, patience time.Duration) io.Reader {
	watchdog.Reset(patience)
	return &watched{Reader: reader, watchdog: watchdog, patience: patience}
}

type watched struct {
	io.Reader
	watchdog *time.Timer
	patience time.Duration
	arrived  int // since the watchdog was last put off
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if w.arrived += n; w.arrived >= leastProgress {
		w.arrived = 0
		w.watchdog.Reset(w.patience)
	}
	return n, err
}
