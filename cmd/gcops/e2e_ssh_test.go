//go:build e2e

package main

import (
	"bufio"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/opstest"
)

const whichAddress = `--command=set -- $SSH_CONNECTION; printf $3`

func TestSSHRunsACommandWithNoOtherProgram(t *testing.T) {
	g := newGuest(t)
	g.slow.Store(true)
	g.expect(g.external, g.alone(), "ssh", "vm", whichAddress)
	if want := othersKey + "\nroot:" + g.publicKey(); g.projectKeys() != want || g.refusals() == 0 {
		t.Errorf("after %d refusals, the project has %q, want %q", g.refusals(), g.projectKeys(), want)
	}
	stdout, stderr := g.feed("piped", 7, g.alone(), "ssh", "vm", "--command=cat; echo complaint >&2; exit 7")
	if mustHold(t, stderr, "complaint"); stdout != "piped" {
		t.Errorf("stdout is %q", stdout)
	}
	g.feed("exit 3\n", 3, g.alone(), "ssh", "vm")
	g.feed(strings.Repeat("unread", 1<<20), 0, g.alone(), "ssh", "vm", "--command=true")
	g.expect("a b\n", g.alone(), "ssh", "vm", "--", "echo", "a", "b")
	g.run(255, g.alone(), "ssh", "vm", "--command=kill -9 $$")
	_, stderr = g.run(1, g.alone(), "ssh", "vm", "--", "-v")
	mustHold(t, stderr, "needs OpenSSH")
	if writes := len(g.fake.Requests("projects.setCommonInstanceMetadata")); writes != 1 {
		t.Errorf("the metadata was written %d times", writes)
	}

	// gcloud takes the key and the known host that gcops wrote, and finds nothing to add.
	g.expect(g.external, g.gcloud(), "ssh", "vm", whichAddress, "--strict-host-key-checking=yes")
	if writes := len(g.fake.Requests("projects.setCommonInstanceMetadata")); writes != 1 {
		t.Errorf("gcloud wrote the metadata again")
	}
}

func TestSSHWaitsForAnInstanceThatHasJustStarted(t *testing.T) {
	g := newGuest(t)
	g.slow.Store(true)
	mustRun(t, exec.CommandContext(t.Context(), "ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", filepath.Join(g.home, "key")))
	g.fake.Put(guestPath, opstest.Object{
		"id": guestID, "status": "RUNNING", "lastStartTimestamp": time.Now().Format(time.RFC3339),
		"networkInterfaces": []any{opstest.Object{"name": "nic0", "networkIP": g.internal}},
	})
	g.fake.Put("projects/demo", opstest.Object{"commonInstanceMetadata": metadataOf("ssh-keys", "root:"+readFile(t, g.home, "key.pub"))})
	g.expect(g.internal, g.alone(), "ssh", "vm", whichAddress, "--ssh-key-file=key", g.relayFlag())
	if writes := len(g.fake.Requests("projects.setCommonInstanceMetadata")); writes != 0 || g.refusals() == 0 {
		t.Errorf("%d writes of metadata, and %d refusals", writes, g.refusals())
	}
}

func TestSSHKeepsAKeyWithAPassphrase(t *testing.T) {
	g := newGuest(t)
	mustRun(t, exec.CommandContext(t.Context(), "ssh-keygen", "-q", "-N", "open sesame", "-t", "ed25519", "-f", filepath.Join(g.home, "key")))
	words := []string{"ssh", "vm", whichAddress, "--ssh-key-file=key", "--force-key-file-overwrite"}
	_, stderr := g.run(1, g.alone(), words...)
	mustHold(t, stderr, "a key with a passphrase needs OpenSSH")
	g.write(g.home, "ask", "#!/bin/sh\necho open sesame\n", 0o700)
	g.env = append(g.env, "SSH_ASKPASS_REQUIRE=force", "SSH_ASKPASS="+filepath.Join(g.home, "ask"))
	g.expect(g.external, g.withOpenSSH(), words...)
}

func TestSSHInParallelLosesNoKey(t *testing.T) {
	g := newGuest(t)
	var runs errgroup.Group
	for i := range 6 {
		command := g.command(g.alone(), "ssh", "vm", "--command=true", fmt.Sprint("--ssh-key-file=key-", i%3))
		runs.Go(func() error {
			if out, err := command.CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, out)
			}
			return nil
		})
	}
	must(t, runs.Wait())
	if keys := strings.Split(g.projectKeys(), "\n"); len(keys) != 4 || keys[0] != othersKey {
		t.Errorf("the project has %q", keys)
	}
}

func TestSSHKeysGoToTheInstance(t *testing.T) {
	for name, metadata := range map[string][]string{"that blocks the project's": {"block-project-ssh-keys", "TRUE"}, "when the project refuses": nil} {
		t.Run(name, func(t *testing.T) {
			g := newGuest(t, metadata...)
			if metadata == nil {
				g.fake.Inject(opstest.Fault{Method: "setCommonInstanceMetadata", Status: 403})
			}
			g.run(0, g.alone(), "ssh", "vm", "--command=true", "--ssh-key-expire-after=1h")
			if mustHold(t, g.instanceKeys(), "root:ecdsa-", ` google-ssh {"userName":"root","expireOn":"`); g.projectKeys() != othersKey {
				t.Errorf("the project has %q", g.projectKeys())
			}
		})
	}
}

func TestSSHUnderOSLogin(t *testing.T) {
	g := newGuest(t, "enable-oslogin", "TRUE")
	g.fake.Put(profilePath, opstest.Object{"posixAccounts": []any{opstest.Object{"username": "old"}, opstest.Object{"username": "root", "primary": true}}})
	g.env = append(g.env, "CLOUDSDK_CORE_ACCOUNT="+opstest.Tester)
	g.expect("root\n", g.alone(), "ssh", "someone@vm", "--command=whoami")
	g.expect("root\n", g.gcloud(), "ssh", "someone@vm", "--command=whoami")
	g.run(0, g.alone(), "ssh", "vm", "--command=true", "--ssh-key-expire-after=1h")
	mustHold(t, g.profile(), g.publicKey(), "expirationTimeUsec")
	if imports := len(g.fake.Requests("oslogin.users.importSshPublicKey")); imports != 1 || g.projectKeys() != othersKey {
		t.Errorf("%d imports, and the project has %q", imports, g.projectKeys())
	}
}

func TestSSHChecksHostKeys(t *testing.T) {
	g := newGuest(t, "enable-guest-attributes", "TRUE")
	publish := func(file string) {
		key := strings.Fields(readFile(t, file))
		g.fake.Put(guestPath+"/hidden/hostkeys", opstest.Object{"items": []any{opstest.Object{"namespace": "hostkeys", "key": key[0], "value": key[1]}}})
	}
	mustRun(t, exec.CommandContext(t.Context(), "ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", filepath.Join(g.home, "stranger")))
	known, ran := filepath.Join(g.home, ".ssh/google_compute_known_hosts"), filepath.Join(g.disk, "ran")

	g.run(255, g.alone(), "ssh", "vm", "--command=touch "+ran, "--strict-host-key-checking=yes")
	publish(filepath.Join(g.home, "stranger.pub"))
	_, stderr := g.run(255, g.alone(), "ssh", "vm", "--command=touch "+ran)
	mustHold(t, stderr, "the host key is not the known one", "compute."+guestID)
	g.run(255, g.alone(), "scp", "key.json", "vm:ran")
	g.run(255, g.withOpenSSH(), "ssh", "vm", "--ssh-flag=-q", "--command=touch "+ran)
	g.run(255, g.gcloud(), "ssh", "vm", "--command=touch "+ran)
	if _, err := os.Stat(ran); err == nil {
		t.Fatal("a command ran on a machine with the wrong key")
	}
	_, stderr = g.run(0, g.alone(), "ssh", "vm", "--command=true", "--strict-host-key-checking=no")
	mustHold(t, stderr, "WARNING")

	// The published key is not the one that a client prefers.
	must(t, os.Remove(known))
	publish(filepath.Join(g.disk, ".ecdsa.pub"))
	g.run(0, g.alone(), "ssh", "vm", "--command=true")
	mustHold(t, readFile(t, known), "compute."+guestID+" ecdsa-")
}

func TestSSHMakesSureOfAnInternalAddress(t *testing.T) {
	g := newGuest(t)
	g.answerAs("1717")
	for range 2 { // the first failure must not make the machine a known one
		stdout, stderr := g.run(1, g.alone(), "ssh", "vm", "--internal-ip", whichAddress)
		if mustHold(t, stderr, "does not say that it is vm"); stdout != "" {
			t.Fatal("the command ran")
		}
	}
	g.run(1, g.withOpenSSH(), "ssh", "vm", "--internal-ip", "--ssh-flag=-q", whichAddress)
	g.answerAs(guestID)
	g.expect(g.internal, g.alone(), "ssh", "vm", "--internal-ip", whichAddress)
}

func TestSSHThroughIAP(t *testing.T) {
	g := newGuest(t)
	tunnelled := func(words ...string) []string { return append(words, "--tunnel-through-iap", g.relayFlag()) }
	// gcloud goes first, so that gcops works with an RSA key and a list of hosts that OpenSSH wrote.
	stdout, _ := g.run(0, g.gcloud(), tunnelled("ssh", "vm", whichAddress)...)
	mustHold(t, stdout, g.internal)
	g.expect(g.internal, g.alone(), tunnelled("ssh", "vm", whichAddress)...)
	g.expect(g.internal, g.withOpenSSH(), tunnelled("ssh", "vm", whichAddress, "--ssh-flag=-q")...)
}

func TestSSHOutlivesBrokenSockets(t *testing.T) {
	g := newGuest(t)
	g.fake.Inject(opstest.Fault{Method: "relay", Mishap: opstest.Cut})
	var text strings.Builder
	for i := range 40_000 {
		fmt.Fprintln(&text, i)
	}
	echo, _ := g.feed(text.String(), 0, g.alone(), "ssh", "vm", "--command=cat", "--tunnel-through-iap", g.relayFlag(), "--deadline=1m")
	if resumed := len(g.fake.Requests("relay.reconnect")); echo != text.String() || resumed == 0 {
		t.Errorf("%d of %d bytes came back, over %d broken sockets", len(echo), text.Len(), resumed)
	}
}

func TestSSHTunnelListens(t *testing.T) {
	g := newGuest(t)
	tunnel := g.command(g.alone(), "start-iap-tunnel", "vm", "22", g.relayFlag())
	output, err := tunnel.StdoutPipe()
	must(t, err)
	must(t, tunnel.Start())
	t.Cleanup(func() { _ = tunnel.Wait() })
	var port int
	_, err = fmt.Fscanf(output, "Listening on port [%d].", &port)
	must(t, err)
	connection, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
	must(t, err)
	defer connection.Close()
	banner, err := bufio.NewReader(connection).ReadString('\n')
	must(t, err)
	mustHold(t, banner, "SSH-2.0-OpenSSH")

	_, stderr := g.run(1, g.alone(), "start-iap-tunnel", "vm", "23", g.relayFlag())
	mustHold(t, stderr, "nothing answers", "35.235.240.0/20")
}

func TestSSHLeavesATerminalAndFlagsToOpenSSH(t *testing.T) {
	g := newGuest(t)
	g.slow.Store(true)
	g.expect("yes", g.withOpenSSH(), "ssh", "vm", "--", "-o", "RemoteCommand=printf yes", "-T", "-q")
	g.run(9, g.withOpenSSH(), "ssh", "vm", "--ssh-flag=-l %USER%", "--command=exit 9")

	session := exec.CommandContext(t.Context(), "script", "-qec", builtBinary(t)+" compute ssh vm", "/dev/null")
	session.Env, session.Stdin = append(g.env, "PATH=/usr/bin:/bin"), strings.NewReader("test -t 0 && echo at-a-$((1+1))-terminal; exit\n")
	mustHold(t, mustRun(t, session), "at-a-2-terminal")
}

// Each copy is made by gcloud with OpenSSH's scp and by gcops, and must leave the same files with the same modes.
func TestSCPCopiesAsSCPDoes(t *testing.T) {
	g := newGuest(t)
	for _, dir := range []string{g.home, g.disk} {
		g.write(dir, "site/index.html", "hello", 0o644)
		g.write(dir, "site/.hidden.html", "", 0o600)
		g.write(dir, "site/bin/run me", strings.Repeat("large", 300_000), 0o755)
		must(t, os.Symlink("index.html", filepath.Join(dir, "site/link.html")))
	}
	copies := func(with client, to string) (report string) {
		for _, dir := range []string{g.home, g.disk} {
			g.write(dir, to+"/existing/index.html", "a longer, older text", 0o600)
		}
		for _, each := range []struct {
			status int
			words  string
		}{
			{0, "--recurse site vm:TO/new"}, {0, "--recurse site vm:TO/existing"}, {0, "site/index.html site/.hidden.html vm:TO/existing/"},
			{0, "--recurse vm:site TO/new"}, {0, "vm:site/*.html TO/existing"}, {1, "site vm:TO"}, {1, "vm:absent vm:site/index.html TO"},
		} {
			g.run(each.status, with, append([]string{"scp"}, strings.Fields(strings.ReplaceAll(each.words, "TO", to))...)...)
		}
		for _, dir := range []string{g.home, g.disk} {
			list := exec.CommandContext(t.Context(), "sh", "-c", `find . -printf '%p %y %m\n' -type f -exec cksum {} \; | sort`)
			list.Dir = filepath.Join(dir, to)
			report += mustRun(t, list)
		}
		return report
	}
	g.run(0, g.alone(), "ssh", "vm", "--command=true")
	if want, got := copies(g.gcloud(), "theirs"), copies(g.alone(), "ours"); got != want {
		t.Errorf("gcops left:\n%s\ngcloud left:\n%s", got, want)
	}
	g.run(0, g.withOpenSSH(), "scp", "--compress", "site/index.html", "vm:packed", "--tunnel-through-iap", g.relayFlag())
	g.run(0, g.alone(), "scp", "vm:~/packed", "back", "--tunnel-through-iap", g.relayFlag())
	mustHold(t, readFile(t, g.home, "back"), "hello")
}
