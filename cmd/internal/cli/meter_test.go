package cli

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func metered(t *testing.T, live bool, duration time.Duration) string {
	var stderr strings.Builder
	synctest.Test(t, func(*testing.T) {
		c, start := &Call{reporter: &reporter{stderr: &stderr, live: live}}, time.Now()
		stop := c.Meter(func() (float64, string) {
			return float64(time.Since(start)) / float64(duration), time.Since(start).String()
		})
		time.Sleep(duration)
		stop()
		c.Status("Done.")
	})
	return stderr.String()
}

func TestALogGetsFewLinesOfProgress(t *testing.T) {
	if got := metered(t, false, 3*time.Minute); got != "10s\n30s\n1m10s\n2m30s\nDone.\n" {
		t.Errorf("%q", got)
	}
}

func TestATerminalGetsABar(t *testing.T) {
	frames := slices.DeleteFunc(strings.Split(metered(t, true, 500*time.Millisecond), "\r"), func(frame string) bool { return strings.TrimSpace(frame) == "" })
	if want := []string{"[#########---------------] 200ms", "[###################-----] 400ms", "Done.\n"}; !slices.Equal(frames, want) {
		t.Errorf("%q", frames)
	}
}
