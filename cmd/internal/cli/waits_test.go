package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gcops/gcops/ops/progress"
)

func TestWaits(t *testing.T) {
	for live, want := range map[bool]string{
		false: "Waiting for web: 0 of 2\nWaiting for web: 1 of 2\nReady.\n",
		true:  "Waiting for web: 0 of 2 (1s)|Waiting for web: 0 of 2 (2s)|Waiting for web: 1 of 2 (2s)|Waiting for web: 1 of 2 (3s)|Ready.\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			var stderr strings.Builder
			r := &reporter{stderr: &stderr, live: live}
			for _, state := range []string{"0 of 2", "0 of 2", "0 of 2", "1 of 2", "1 of 2"} {
				r.event(progress.Event{Kind: progress.Waiting, Subject: "web", Detail: state})
				time.Sleep(700 * time.Millisecond)
			}
			r.event(progress.Event{Kind: progress.Finished, Subject: "web"})
			r.status("Ready.")
			time.Sleep(2 * tick)
			var shown []string
			for part := range strings.SplitSeq(stderr.String(), "\r") {
				if strings.TrimSpace(part) != "" {
					shown = append(shown, part)
				}
			}
			if got := strings.Join(shown, "|"); got != want {
				t.Errorf("live = %t: %q", live, got)
			}
		})
	}
}
