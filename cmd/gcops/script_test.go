package main

import (
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gcops/gcops/ops/opstest"
)

// TestScripts covers what gcloud cannot vouch for: stderr, requests, and whatever gcops does differently.
// Beside testscript's own commands, a script has:
//
//	fake [-operation-time D] WORLD...  starts the fake and signs in; $FAKE is its URL, key.json the key
//	fault FAULT                        injects an opstest.Fault, written in YAML
//	status CODE COMMAND...             runs a command that must exit with that code and leak no secret
//	requests N METHOD [REGEXP]         counts the calls whose "URL BODY PRINCIPAL" matches
//	state PATH REGEXP                  matches a resource's JSON, which is empty once it is deleted
//	unchanged                          checks that no resource differs from the start
func TestScripts(t *testing.T) {
	nobody := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nobody.Close)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[stageKey{}] = &stage{}
			env.Setenv("GCOPS", gcopsPath(t)) // for a script that empties PATH
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("GCE_METADATA_HOST", nobody.Listener.Addr().String()) // until the script starts a fake
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"fake": startFake, "fault": injectFault, "status": expectStatus,
			"requests": countRequests, "state": matchState, "unchanged": expectUnchanged,
		},
	})
}

type stageKey struct{}

// stage is a script's fake, and its state at the start.
type stage struct {
	*opstest.Server
	start opstest.State
}

func stageOf(ts *testscript.TestScript) *stage { return ts.Value(stageKey{}).(*stage) }

func startFake(ts *testscript.TestScript, _ bool, args []string) {
	var options opstest.Options
	flags := flag.NewFlagSet("fake", flag.ContinueOnError)
	flags.DurationVar(&options.OperationTime, "operation-time", 0, "")
	ts.Check(flags.Parse(args))
	options.Worlds = flags.Args()
	fake, err := opstest.Start(options)
	ts.Check(err)
	ts.Defer(fake.Close)
	*stageOf(ts) = stage{fake, fake.State()}
	env, err := fake.SignedInEnv(ts.Getenv("WORK"), false)
	ts.Check(err)
	for _, variable := range append(env, "FAKE="+fake.URL) {
		name, value, _ := strings.Cut(variable, "=")
		ts.Setenv(name, value)
	}
}

func injectFault(ts *testscript.TestScript, _ bool, args []string) {
	fault, err := opstest.ParseFault(strings.Join(args, " "))
	ts.Check(err)
	stageOf(ts).Inject(fault)
}

func expectStatus(ts *testscript.TestScript, _ bool, args []string) {
	err, code := ts.Exec(args[1], args[2:]...), 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
	if output := ts.ReadFile("stdout") + ts.ReadFile("stderr"); strings.Contains(output, opstest.Marker) || strings.Contains(output, "PRIVATE KEY") {
		ts.Fatalf("a secret is in the output")
	}
}

func countRequests(ts *testscript.TestScript, _ bool, args []string) {
	pattern, count := regexp.MustCompile(strings.Join(args[2:], " ")), 0
	for _, request := range stageOf(ts).Requests(args[1]) {
		line := request.URL + " " + request.Body + " " + request.Principal
		ts.Logf("%.500s", line)
		if pattern.MatchString(line) {
			count++
		}
	}
	if strconv.Itoa(count) != args[0] {
		ts.Fatalf("%d requests match, want %s", count, args[0])
	}
}

func matchState(ts *testscript.TestScript, negated bool, args []string) {
	if found := stageOf(ts).Get(args[0]); regexp.MustCompile(args[1]).MatchString(found) == negated {
		ts.Fatalf("the resource is %s", found)
	}
}

func expectUnchanged(ts *testscript.TestScript, negated bool, _ []string) {
	if changes := stageOf(ts).State().Since(stageOf(ts).start); (len(changes) == 0) == negated {
		ts.Fatalf("changes: %q", changes)
	}
}
