//go:build e2e

package main

import (
	"bufio"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/opstest"
)

// startRegistry runs crane's own registry behind a door that opens only to a token of the fake's tester.
func startRegistry(t *testing.T, crane string, fake *opstest.Server) (host string) {
	server := exec.CommandContext(t.Context(), crane, "registry", "serve", "--address=127.0.0.1:0")
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	lines := bufio.NewScanner(log)
	lines.Scan()
	_, port, found := strings.Cut(lines.Text(), "serving on port ")
	if !found {
		t.Fatalf("the registry said %q", lines.Text())
	}
	go func() {
		for lines.Scan() { //nolint:revive // an unread log would stop the registry
		}
	}()
	registry := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port})
	door := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, token, _ := r.BasicAuth(); user != "_dcgcloud_token" || fake.Principal(token) != opstest.Tester {
			w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
			http.Error(w, "no token", http.StatusUnauthorized)
			return
		}
		registry.ServeHTTP(w, r)
	}))
	t.Cleanup(door.Close)
	return door.Listener.Addr().String()
}

func TestARegistryClientPushesThroughTheHelper(t *testing.T) {
	must(t, opstest.RequireOffline())
	crane, gcops := filepath.Join(*toolsDir, "crane", "bin", "crane"), builtBinary(t)
	fake, home, bin := opstest.New(t), t.TempDir(), t.TempDir()
	registry := startRegistry(t, crane, fake)
	env, err := fake.SignedInEnv(home, false)
	must(t, err)
	run := func(trusted bool, program string, args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir, command.Env = home, append(slices.Clip(env), "PATH="+bin, "CLOUDSDK_ARTIFACTS_ALLOW_UNRECOGNIZED_REGISTRY="+strconv.FormatBool(trusted))
		out, err := command.CombinedOutput()
		return string(out), err
	}
	expect := func(want string, succeeds, trusted bool, program string, args ...string) {
		t.Helper()
		if out, err := run(trusted, program, args...); (err == nil) != succeeds || !strings.Contains(out, want) {
			t.Fatalf("%s %s: %v\n%s", program, args, err, out)
		}
	}
	must(t, os.WriteFile(filepath.Join(home, "layer.tar"), make([]byte, 1024), 0o600))
	image := registry + "/demo/web"
	push := func(tag string) []string {
		return []string{"append", "--new_layer=layer.tar", "--new_tag=" + image + ":" + tag}
	}

	expect("401", false, true, crane, push("anonymous")...)

	// In a script the helper needs no link.
	expect(image+"@sha256:", true, true, gcops, "-c", "gcloud auth configure-docker "+registry+" --quiet && '"+crane+"' "+strings.Join(push("script"), " "))

	must(t, os.Symlink(gcops, filepath.Join(bin, "docker-credential-gcloud")))
	expect(image+"@sha256:", true, true, crane, push("link")...)
	expect("link\nscript\n", true, true, crane, "ls", image)

	// Unless told otherwise, the helper keeps its token from a registry that is not Google's.
	expect("gets no token", false, false, crane, push("stranger")...)
}
