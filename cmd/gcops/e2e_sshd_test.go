//go:build e2e

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/opstest"
)

const (
	guestPath = "projects/demo/zones/us-central1-a/instances/vm"
	guestID   = "4242"
	othersKey = "ana:ssh-ed25519 AAAA ana"
)

// guest is an instance of the fake with a real sshd behind it, on loopback addresses of its own.
// It takes the keys that metadata or OS Login has for root, as a guest's agent would.
type guest struct {
	*testing.T
	fake               *opstest.Server
	internal, external string
	disk               string // the remote home
	home               string // the local one, and the working directory
	env                []string
	slow               atomic.Bool // it takes a key only after refusing one
}

var guests atomic.Int32

func newGuest(t *testing.T, metadata ...string) *guest {
	t.Helper()
	if *toolsDir == "" || os.Getuid() != 0 {
		t.Skip("needs root and OpenSSH's server: make e2e")
	}
	t.Parallel()
	must(t, opstest.RequireOffline())
	n := guests.Add(1)
	g := &guest{
		T: t, fake: opstest.New(t), disk: t.TempDir(), home: t.TempDir(),
		internal: fmt.Sprint("127.0.1.", n), external: fmt.Sprint("127.0.2.", n),
	}
	g.fake.Put("projects/demo", opstest.Object{"commonInstanceMetadata": metadataOf("ssh-keys", othersKey)})
	g.fake.Put(guestPath, opstest.Object{"id": guestID, "status": "RUNNING", "metadata": metadataOf(metadata...), "networkInterfaces": []any{
		opstest.Object{"name": "nic0", "networkIP": g.internal, "accessConfigs": []any{opstest.Object{"natIP": g.external}}},
	}})
	env, err := g.fake.SignedInEnv(g.home, true)
	must(t, err)
	// gcloud's tunnel ignores NO_PROXY, so it would ask the fake to be a proxy for its own relay.
	g.env = append(env, "HTTPS_PROXY=", "USER=root", "CLOUDSDK_COMPUTE_ZONE=us-central1-a")
	g.startServer()
	go g.runAgent()
	return g
}

func metadataOf(keysAndValues ...string) opstest.Object {
	var items []any
	for pair := range slices.Chunk(keysAndValues, 2) {
		items = append(items, opstest.Object{"key": pair[0], "value": pair[1]})
	}
	return opstest.Object{"items": items}
}

func (g *guest) write(dir, name, content string, mode os.FileMode) {
	must(g.T, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
	must(g.T, os.WriteFile(filepath.Join(dir, name), []byte(content), mode))
}

// answerAs gives the guest a curl that prints an ID in place of asking a metadata server.
func (g *guest) answerAs(id string) {
	g.write(g.disk, ".bin/curl", "#!/bin/sh\nprintf "+id+"\n", 0o755)
}

func (g *guest) startServer() {
	for _, kind := range []string{"ed25519", "ecdsa"} {
		mustRun(g.T, exec.CommandContext(g.Context(), "ssh-keygen", "-q", "-N", "", "-t", kind, "-f", filepath.Join(g.disk, "."+kind)))
	}
	g.answerAs(guestID)
	g.write(g.disk, ".config", strings.NewReplacer("INTERNAL", g.internal, "EXTERNAL", g.external, "DISK", g.disk).Replace(`
ListenAddress INTERNAL
ListenAddress EXTERNAL
HostKey DISK/.ed25519
HostKey DISK/.ecdsa
AuthorizedKeysFile DISK/.keys
SetEnv HOME=DISK PATH=DISK/.bin:/usr/bin:/bin
Subsystem sftp internal-sftp -d DISK
AuthenticationMethods publickey
PermitUserRC no
StrictModes no
PidFile none
`), 0o600)
	// sshd wants a directory in /run and records logins in /var/log, so it gets empty ones of its own.
	server := exec.CommandContext(g.Context(), "unshare", "--mount", "sh", "-ec",
		`mount -t tmpfs none /run; mount -t tmpfs none /var/log; mkdir /run/sshd; exec /usr/sbin/sshd -D -f "$1/.config" -E "$1/.log"`, "sh", g.disk)
	server.Stderr = os.Stderr
	must(g.T, server.Start())
	g.Cleanup(func() { _ = server.Wait() })
	g.await(g.internal + ":22")
	g.await(g.external + ":22")
}

func (g *guest) await(address string) {
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		connection, err := net.Dial("tcp", address)
		if err == nil {
			must(g.T, connection.Close())
			return
		}
		if time.Now().After(giveUp) {
			g.Fatal(err)
		}
	}
}

func (g *guest) refusals() int {
	log, _ := os.ReadFile(filepath.Join(g.disk, ".log"))
	return strings.Count(string(log), "authenticating user root")
}

func (g *guest) runAgent() {
	for written := ""; g.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		var keys []string
		for line := range strings.Lines(g.projectKeys() + "\n" + g.instanceKeys()) {
			if key, ok := strings.CutPrefix(line, "root:"); ok {
				keys = append(keys, key)
			}
		}
		for _, key := range gjson.Get(g.profile(), "sshPublicKeys").Map() {
			keys = append(keys, key.Get("key").Str)
		}
		if text := strings.Join(keys, "\n"); text != written && (!g.slow.Load() || g.refusals() > 0) {
			written = text
			_ = os.WriteFile(filepath.Join(g.disk, ".keys"), []byte(text), 0o600)
		}
	}
}

func (g *guest) projectKeys() string {
	return gjson.Get(g.fake.Get("projects/demo"), `commonInstanceMetadata.items.#(key="ssh-keys").value`).Str
}

func (g *guest) instanceKeys() string {
	return gjson.Get(g.fake.Get(guestPath), `metadata.items.#(key="ssh-keys").value`).Str
}

const profilePath = "oslogin/users/" + opstest.Tester + "/loginProfile"

func (g *guest) profile() string { return g.fake.Get(profilePath) }

func (g *guest) publicKey() string {
	return strings.TrimSpace(readFile(g.T, g.home, ".ssh/google_compute_engine.pub"))
}

func (g *guest) relayFlag() string { return "--iap-tunnel-url-override=" + g.fake.RelayURL() }

// client is a way to run `gcloud compute`.
type client struct{ program, path string }

func (g *guest) alone() client       { return client{builtBinary(g.T), g.TempDir()} }
func (g *guest) withOpenSSH() client { return client{builtBinary(g.T), "/usr/bin:/bin"} }
func (g *guest) gcloud() client {
	bin := filepath.Join(*toolsDir, "bin")
	return client{filepath.Join(bin, "gcloud"), bin + ":/usr/bin:/bin"}
}

func (g *guest) command(with client, words ...string) *exec.Cmd {
	command := exec.CommandContext(g.Context(), with.program, append([]string{"--quiet", "compute"}, words...)...)
	command.Dir, command.Env, command.WaitDelay = g.home, append(slices.Clone(g.env), "PATH="+with.path), time.Second
	return command
}

// run returns stdout and stderr, once the exit status is the wanted one.
func (g *guest) run(status int, with client, words ...string) (stdout, stderr string) {
	g.Helper()
	return g.feed("", status, with, words...)
}

func (g *guest) feed(stdin string, status int, with client, words ...string) (stdout, stderr string) {
	g.Helper()
	var out, complaints strings.Builder
	command := g.command(with, words...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &out, &complaints
	if err := command.Run(); command.ProcessState.ExitCode() != status {
		g.Fatalf("%s: %v, want status %d\n%s", command, err, status, &complaints)
	}
	return out.String(), complaints.String()
}

func (g *guest) expect(want string, with client, words ...string) {
	g.Helper()
	if got, stderr := g.run(0, with, words...); got != want {
		g.Errorf("%q printed %.200q, want %.200q\n%s", words, got, want, stderr)
	}
}
