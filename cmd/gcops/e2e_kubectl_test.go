//go:build e2e

package main

import (
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/opstest"
)

// kubeStage is a fake with one cluster, whose API server answers with the identity of the token that it gets.
type kubeStage struct {
	*testing.T
	fake *opstest.Server
	home string
	env  []string // no credentials, and nothing on PATH
}

func newKubeStage(t *testing.T) kubeStage {
	must(t, opstest.RequireOffline())
	s := kubeStage{T: t, fake: opstest.New(t), home: t.TempDir()}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprint(w, s.fake.Principal(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")))
	}))
	t.Cleanup(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	s.fake.Put("projects/demo/locations/us-east1/clusters/live", opstest.Object{
		"status": "RUNNING", "endpoint": server.Listener.Addr().String(),
		"masterAuth": opstest.Object{"clusterCaCertificate": base64.StdEncoding.EncodeToString(authority)},
	})
	env, err := s.fake.Env(s.home)
	must(t, err)
	s.env = append(env, "PATH="+t.TempDir())
	must(t, os.WriteFile(filepath.Join(s.home, "key.json"), []byte(s.fake.Key(opstest.Tester)), 0o600))
	return s
}

const getLive = "container clusters get-credentials live --location=us-east1"

// gcops runs in the home directory, signed in by a relative path.
func (s kubeStage) gcops(program string, args ...string) {
	command := exec.CommandContext(s.Context(), program, args...)
	command.Dir, command.Env = s.home, append(slices.Clone(s.env), "GOOGLE_CREDENTIALS=key.json")
	mustRun(s.T, command)
}

func (s kubeStage) kubectl(env []string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), "kubectl", args...)
	command.Dir, command.Env = s.TempDir(), slices.Concat(s.env, env)
	return command
}

func (s kubeStage) expectIdentity(want string, env ...string) {
	s.Helper()
	if got := mustRun(s.T, s.kubectl(env, "get", "--raw=/whoami")); got != want {
		s.Errorf("the cluster saw %q, want %q", got, want)
	}
}

func linkedAs(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.Symlink(builtBinary(t), path))
	return path
}

func TestKubectlSignsInAsWhoeverRanGetCredentials(t *testing.T) {
	s := newKubeStage(t)
	s.gcops(builtBinary(t), strings.Fields(getLive)...)
	s.expectIdentity(opstest.Tester)
	s.expectIdentity(opstest.Tester, "GOOGLE_CREDENTIALS="+s.fake.UserKey(), "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT="+opstest.Deployer)

	s.gcops(builtBinary(t), strings.Fields(getLive+" --impersonate-service-account="+opstest.Deployer)...)
	s.expectIdentity(opstest.Deployer)
	s.gcops(builtBinary(t), strings.Fields(getLive+" --impersonate-service-account="+opstest.Deployer+","+opstest.Admin)...)
	s.expectIdentity(opstest.Admin)
}

func TestKubectlWorksAfterAScriptOrAnotherName(t *testing.T) {
	for name, args := range map[string][]string{
		"named gcloud":       append([]string{linkedAs(t, "gcloud")}, strings.Fields(getLive)...),
		"a script":           {builtBinary(t), "-c", "gcloud " + getLive},
		"a script's program": {builtBinary(t), "-c", "/bin/sh -c 'gcloud " + getLive + "'"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newKubeStage(t)
			s.gcops(args[0], args[1:]...)
			s.expectIdentity(opstest.Tester)
		})
	}
}

func TestKubectlUsesGcopsAsGooglesPlugin(t *testing.T) {
	s := newKubeStage(t)
	s.gcops(builtBinary(t), strings.Fields(getLive)...)
	env := []string{"PATH=" + filepath.Dir(linkedAs(t, "gke-gcloud-auth-plugin")), "GOOGLE_CREDENTIALS=" + s.fake.Key(opstest.Tester)}
	mustRun(t, s.kubectl(nil, "config", "set-credentials", "google", "--exec-command=gke-gcloud-auth-plugin",
		"--exec-api-version=client.authentication.k8s.io/v1", "--exec-interactive-mode=Never", "--exec-arg=--impersonate_service_account="+opstest.Deployer))
	mustRun(t, s.kubectl(nil, "config", "set-context", "--current", "--user=google"))
	s.expectIdentity(opstest.Deployer, env...)

	// What kubectl wrote survives the next run.
	s.gcops(builtBinary(t), strings.Fields(getLive)...)
	mustHold(t, mustRun(t, s.kubectl(nil, "config", "get-users")), "google\n", "gke_demo_us-east1_live\n")
	s.expectIdentity(opstest.Tester)
}

// withKubectl runs a script in which "other" stands for a parallel script's get-credentials.
func (s kubeStage) withKubectl(script string) string {
	kubectl, err := exec.LookPath("kubectl")
	must(s.T, err)
	other := `other() { env -u GCOPS_SCRIPT_DIR gcloud ` + getLive + ` --impersonate-service-account=` + opstest.Deployer + ` "$@"; }; `
	command := exec.CommandContext(s.Context(), builtBinary(s.T), "-c", "set -e; "+other+script)
	command.Dir = s.home
	command.Env = slices.Concat(s.env, []string{"GOOGLE_CREDENTIALS=key.json", "PATH=" + filepath.Dir(kubectl) + ":/usr/bin:/bin"})
	stdout, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		s.Fatalf("%s", exit.Stderr)
	}
	return string(stdout)
}

func TestKubectlKeepsTheScriptsContext(t *testing.T) {
	const whoami = "; kubectl get --raw=/whoami"
	for _, script := range []string{
		"gcloud " + getLive + "; other" + whoami,
		"gcloud " + getLive + "; other --kubecontext-override=theirs" + whoami,
		"kubectl version --client >/dev/null; gcloud " + getLive + "; other; eval true" + whoami, // in bash, which remembers where kubectl is
		"gcloud " + getLive + "; other; sh -c 'true" + whoami + "'",
	} {
		if got := newKubeStage(t).withKubectl(script); got != opstest.Tester {
			t.Errorf("%s\nreached the cluster as %q", script, got)
		}
	}

	// What kubectl itself sets outlasts the script.
	s := newKubeStage(t)
	s.withKubectl("gcloud " + getLive + "; other --kubecontext-override=theirs; kubectl config set-context --current --namespace=shop")
	mustHold(t, mustRun(t, s.kubectl(nil, "config", "view", "--minify")), "namespace: shop", "current-context: gke_demo_us-east1_live")
}

func TestKubectlWorksBehindAProxyThatReachesOnlyTheCluster(t *testing.T) {
	s := newKubeStage(t)
	s.gcops(builtBinary(t), strings.Fields(getLive)...)
	s.fake.Inject(opstest.Fault{Method: "token", Status: http.StatusForbidden})
	s.expectIdentity(opstest.Tester)
}
