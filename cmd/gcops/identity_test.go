package main

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
)

// sharedMachine is a home directory in which several workspaces run.
type sharedMachine struct {
	*testing.T
	fake *opstest.Server
	env  host.Env
}

func newSharedMachine(t *testing.T) sharedMachine {
	m := sharedMachine{t, opstest.New(t), host.Env{Dir: t.TempDir()}}
	m.fake.ServeMetadata()
	var err error
	if m.env.Vars, err = m.fake.Env(m.env.Dir); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m sharedMachine) write(name, content string) {
	if err := os.WriteFile(filepath.Join(m.env.Dir, name), []byte(content), 0o600); err != nil {
		m.Fatal(err)
	}
}

func (m sharedMachine) run(stdin io.Reader, stdout io.Writer, vars []string, args ...string) error {
	process := cli.Process{Env: host.Env{Vars: slices.Concat(m.env.Vars, vars), Dir: m.env.Dir}, Stdin: stdin, Stdout: stdout, Stderr: io.Discard}
	return commands.Main(m.Context(), process, append([]string{"gcops"}, args...))
}

// sent is the principal and project of the request about one instance, or empty where there was none.
func (m sharedMachine) sent(instance string) (principal, project string) {
	for _, request := range m.fake.Requests("instances.get") {
		if path, _, _ := strings.Cut(request.URL, "?"); strings.HasSuffix(path, "/"+instance) {
			return request.Principal, strings.Split(path, "/")[4]
		}
	}
	return "", ""
}

const describeVM = "compute instances describe --zone=us-central1-a "

// interrupt runs other between the two halves of a script.
func (m sharedMachine) interrupt(first, other, second string) {
	stdin, resume := io.Pipe()
	paused, stdout := io.Pipe()
	var script sync.WaitGroup
	script.Go(func() {
		_ = m.run(stdin, stdout, nil, "-c", first+"; echo; read -r word; "+second)
		stdout.Close()
	})
	_, _ = paused.Read(make([]byte, 1))
	_ = m.run(nil, io.Discard, nil, "-c", other)
	resume.Close()
	script.Wait()
}

func TestAParallelScriptsSignInChangesNothing(t *testing.T) {
	m := newSharedMachine(t)
	for _, name := range []string{"dev", "prod"} {
		m.write(name+".token", opstest.SubjectToken+"/"+name)
		m.write(name+".json", strings.Replace(m.fake.FederationKey(name+".token"), "service_account_impersonation_url", "unused", 1))
	}
	m.interrupt("gcloud auth login --cred-file=dev.json --project=dev", "gcloud auth login --cred-file=prod.json --project=prod", "gcloud "+describeVM+"one")
	if principal, project := m.sent("one"); principal != opstest.Federated+"/dev" || project != "dev" {
		t.Errorf("dev's script acted as %q in %q", principal, project)
	}

	// The name in the store now stands for prod's credentials.
	_ = m.run(nil, io.Discard, []string{"GOOGLE_CREDENTIALS=dev.json"}, strings.Fields(describeVM+"two --project=dev")...)
	if principal, _ := m.sent("two"); principal != "" {
		t.Errorf("a command with dev's credentials acted as %q", principal)
	}

	m.write("key.json", m.fake.Key(opstest.Tester))
	const activate = "gcloud auth activate-service-account --key-file=key.json --project=demo"
	m.interrupt(activate, activate+"; gcloud auth revoke >/dev/null", "gcloud "+describeVM+"three")
	if principal, _ := m.sent("three"); principal != opstest.Tester {
		t.Errorf("after the other's revoke, the script acted as %q", principal)
	}
}

// workspaceRun is one script or plain command, with what its environment gives it.
type workspaceRun struct {
	isScript         bool
	account, project string
	vars, lines      []string
}

// storedValue is an account or a project, and the identities that whoever stored it has had.
type storedValue struct {
	value   string
	by      *workspaceRun
	probe   string // the request that shows the identity at that moment
	signers []string
}

// probe is a request, with what its own flags and script had chosen by then.
type probe struct {
	instance, account, project string
	by                         *workspaceRun
}

// history makes up runs, and notes what the rule needs to know of them. It knows nothing of how gcops keeps the rule.
type history struct {
	sharedMachine
	random             *rand.Rand
	accounts, projects []*storedValue
	probes             []probe
}

var workspaceAccounts = []string{"a@demo.iam.gserviceaccount.com", "b@demo.iam.gserviceaccount.com", "c@demo.iam.gserviceaccount.com"}

func (h *history) pick(choices ...string) string { return choices[h.random.IntN(len(choices))] }

func (h *history) newRun(isScript bool) *workspaceRun {
	run := &workspaceRun{isScript: isScript, account: h.pick("", h.pick(workspaceAccounts...)), project: h.pick("", "", "dev", "test")}
	run.vars = []string{"GOOGLE_PROJECT=" + run.project}
	if run.account != "" {
		run.vars = append(run.vars, h.pick("GOOGLE_CREDENTIALS="+run.account, "GOOGLE_APPLICATION_CREDENTIALS="+run.account, "GOOGLE_OAUTH_ACCESS_TOKEN="+h.fake.Token(run.account)))
	}
	own := probe{by: run}
	steps := 1
	if isScript {
		steps += h.random.IntN(4)
	}
	for range steps {
		if h.addStep(run, &own); !isScript {
			own = probe{by: run}
		}
	}
	h.addProbe(run, own, "")
	return run
}

func (h *history) addStep(run *workspaceRun, own *probe) {
	switch h.pick("activate", "activate", "set", "set", "unset", "revoke", "request", "request") {
	case "activate":
		own.account = h.pick(workspaceAccounts...)
		run.lines = append(run.lines, "auth activate-service-account --key-file="+own.account)
		h.accounts = append(h.accounts, &storedValue{value: own.account, by: run})
		for _, project := range h.projects {
			if project.by == run || !project.by.isScript && !run.isScript {
				project.signers = append(project.signers, own.account)
			}
		}
	case "set":
		own.project = fmt.Sprint("stored-", len(h.projects))
		run.lines = append(run.lines, "config set project "+own.project)
		h.projects = append(h.projects, &storedValue{value: own.project, by: run, probe: h.addProbe(run, probe{by: run}, "flagged")})
	case "unset":
		own.project, run.lines = "", append(run.lines, "config unset project")
	case "revoke":
		own.account, run.lines = "", append(run.lines, "auth revoke --all")
	default:
		h.addProbe(run, *own, h.pick("", "flagged"))
	}
}

func (h *history) addProbe(run *workspaceRun, p probe, project string) string {
	p.instance, p.project = fmt.Sprint("vm-", len(h.probes)), cmp.Or(project, p.project)
	line := describeVM + p.instance
	if project != "" {
		line += " --project=" + project
	}
	run.lines, h.probes = append(run.lines, line), append(h.probes, p)
	return p.instance
}

func (h *history) execute(run *workspaceRun) {
	if run.isScript {
		_ = h.run(nil, io.Discard, run.vars, "-c", "gcloud "+strings.Join(run.lines, "\ngcloud "))
		return
	}
	for _, line := range run.lines {
		_ = h.run(nil, io.Discard, run.vars, strings.Fields(line)...)
	}
}

// undisputed tells whether a run's variables leave room for a stored value.
func undisputed(stored *storedValue, then, now string) bool {
	return now == "" || !stored.by.isScript && now == then
}

func (h *history) mayActAs(p probe, principal string) bool {
	if p.account != "" || principal == cmp.Or(p.by.account, opstest.Machine) {
		return principal == cmp.Or(p.account, principal)
	}
	return slices.ContainsFunc(h.accounts, func(stored *storedValue) bool {
		return stored.value == principal && (stored.by == p.by || undisputed(stored, stored.by.account, p.by.account))
	})
}

func (h *history) mayActIn(p probe, principal, project string) bool {
	if p.project != "" || project == cmp.Or(p.by.project, opstest.Project) {
		return project == cmp.Or(p.project, project)
	}
	return slices.ContainsFunc(h.projects, func(stored *storedValue) bool {
		signer, _ := h.sent(stored.probe)
		return stored.value == project && undisputed(stored, stored.by.project, p.by.project) &&
			(principal == cmp.Or(signer, stored.by.account) || slices.Contains(stored.signers, principal))
	})
}

func TestEveryRequestHasItsOwnIdentityAndProject(t *testing.T) {
	var own, inherited, refused int
	for seed := range uint64(12) {
		h := &history{sharedMachine: newSharedMachine(t), random: rand.New(rand.NewPCG(seed, 0))}
		for _, account := range workspaceAccounts {
			h.write(account, h.fake.Key(account))
		}
		for range 15 {
			var round sync.WaitGroup
			scripts := h.random.IntN(4)
			for range max(1, scripts) {
				run := h.newRun(scripts > 0)
				round.Go(func() { h.execute(run) })
			}
			round.Wait()
		}
		for _, p := range h.probes {
			switch principal, project := h.sent(p.instance); {
			case principal == "" && (p.account == "" || p.project == ""):
				refused++
			case !h.mayActAs(p, principal) || !h.mayActIn(p, principal, project):
				t.Errorf("seed %d: %s went to %q as %q from %+v", seed, p.instance, project, principal, *p.by)
			case p.project == "" && strings.HasPrefix(project, "stored-"):
				inherited++
			default:
				own++
			}
		}
	}
	if t.Logf("%d requests by their own settings, %d by a stored project, %d refused", own, inherited, refused); min(own, inherited, refused) < 10 {
		t.Error("the runs hardly meet one of the three cases")
	}
}
