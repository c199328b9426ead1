package stub

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

const (
	redis     = "https://redis.googleapis.com/v1/"
	instances = "projects/p/locations/l/instances"
)

func asker(t *testing.T, answers trial.Answers) func(method, address string) gjson.Result {
	t.Helper()
	library, err := discovery.Open()
	if err != nil {
		t.Fatal(err)
	}
	server := New(library, answers)
	return func(method, address string) gjson.Result {
		_, body, err := server.Answer(trial.Request{Method: method, URL: address})
		if err != nil {
			t.Fatal(err)
		}
		return gjson.ParseBytes(body)
	}
}

func TestAnAnswerDependsOnlyOnTheSeedAndTheRequest(t *testing.T) {
	get := func(seed uint64) gjson.Result {
		return asker(t, trial.Answers{Seed: seed})("GET", redis+instances+"/a")
	}
	if first := get(1); first.Raw != get(1).Raw || first.Raw == get(2).Raw || first.Get("name").Str != instances+"/a" {
		t.Errorf("got %s, then %s, and with another seed %s", first, get(1), get(2))
	}
}

func TestAListHasTwoWholePages(t *testing.T) {
	ask := asker(t, trial.Answers{Rich: true})
	first := ask("GET", redis+instances)
	second := ask("GET", redis+instances+"?pageToken="+first.Get("nextPageToken").Str)
	if first.Get("instances.#").Int() != 2 || first.Get("unreachable").Exists() || second.Get("instances.#").Int() != 1 || second.Get("nextPageToken").Exists() {
		t.Errorf("got %s and %s", first, second)
	}
}

func TestAnOperationEndsAtTheFirstPollWithTheResource(t *testing.T) {
	ask := asker(t, trial.Answers{})
	started := ask("POST", redis+instances+"?instanceId=a")
	finished := ask("GET", redis+started.Get("name").Str)
	if started.Get("done").Bool() || !finished.Get("done").Bool() || finished.Get("response.name").Str != instances+"/a" {
		t.Errorf("got %s and %s", started, finished)
	}
}

func TestAMethodThatNoDocumentHasIsAnError(t *testing.T) {
	if answer := asker(t, trial.Answers{})("GET", redis+"projects/p/nothings"); !strings.Contains(answer.Get("error.message").Str, "no discovery document") {
		t.Errorf("got %s", answer)
	}
}
