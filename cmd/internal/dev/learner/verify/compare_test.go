package verify

import (
	"strings"
	"testing"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

func TestCompareSeesEveryPartOfAnOutcome(t *testing.T) {
	const reference = `PATCH https://a.googleapis.com/v1/boxes/b?alt=json&updateMask=x,y {"x":1,"y":"z"} printed`
	outcome := func(text string) trial.Outcome {
		words := strings.Fields(text)
		return trial.Outcome{Requests: []trial.Request{{Method: words[0], URL: words[1], Body: words[2]}}, Stdout: words[3]}
	}
	for _, change := range []struct {
		from, to string
		same     bool
	}{
		{"alt=json&", "", true}, {"x,y", "y,x", true}, {`"x":1,"y":"z"`, `"y":"z","x":1`, true},
		{"PATCH", "PUT", false}, {"a.google", "b.google", false}, {"/b?", "/c?", false}, {"boxes/b", "boxes%2Fb", false}, {"x,y", "x", false},
		{"alt=json", "force=true", false}, {"alt=json", "filter=x", false}, {":1", `:"1"`, false}, {`,"y":"z"`, "", false}, {"printed", "other", false},
	} {
		err := Compare(&row.Row{Action: row.Change}, trial.Line{}, outcome(reference), outcome(strings.Replace(reference, change.from, change.to, 1)))
		if (err == nil) != change.same {
			t.Errorf("with %q for %q: %v", change.to, change.from, err)
		}
	}
	if Compare(&row.Row{}, trial.Line{}, trial.Outcome{}, trial.Outcome{Exit: 1}) == nil {
		t.Error("the exit code is not compared")
	}
}
