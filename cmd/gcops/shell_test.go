//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gcops/gcops/ops/opstest"
)

// A shellKind is a way to have a script run: a PATH, and a first command that sends it to the machine's shell.
type shellKind struct{ name, shells, start string }

var (
	builtIn    = shellKind{"built-in", "sh", ""}
	inBash     = shellKind{"bash", "bash sh", "eval :; "}
	inSh       = shellKind{"sh", "sh", "eval :; "}
	shellKinds = []shellKind{builtIn, inBash, inSh}
)

// scriptOn prepares a script with a directory of its own, which is also its temporary one.
func (kind shellKind) scriptOn(t *testing.T, fake *opstest.Server, script string) (*exec.Cmd, *strings.Builder) {
	t.Helper()
	tools := t.TempDir()
	for _, name := range strings.Fields(kind.shells + " cat grep mkdir sleep touch xargs") {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Skipf("needs %s", name)
		}
		if err := os.Symlink(path, filepath.Join(tools, name)); err != nil {
			t.Fatal(err)
		}
	}
	process, stderr := commandOn(t, fake, "-c")
	process.Dir = t.TempDir()
	process.Args, process.Env = append(process.Args, kind.start+script), append(process.Env, "PATH="+tools, "TMPDIR="+process.Dir)
	process.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // no terminal, as under Terraform Cloud
	return process, stderr
}

// giveTerminal makes a pseudo-terminal the process's own, as at a desk. Its programs then share its process group.
func giveTerminal(t *testing.T, process *exec.Cmd) {
	t.Helper()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("needs a pseudo-terminal")
	}
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	terminal, openErr := (*os.File)(nil), unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0)
	if err == nil && openErr == nil {
		terminal, openErr = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	}
	if err != nil || openErr != nil {
		t.Fatal(err, openErr)
	}
	t.Cleanup(func() { master.Close(); terminal.Close() })
	process.Stdin, process.SysProcAttr.Setctty = terminal, true
}

func filesLeftBy(process *exec.Cmd) []string {
	left, _ := filepath.Glob(filepath.Join(process.Dir, "*"))
	return left
}

func TestARefusalEndsAllOfAScript(t *testing.T) {
	fake := opstest.New(t, "basic")
	for _, script := range []string{
		"gcloud $bad 2>/dev/null || true",
		"x=$(gcloud $bad; touch went-on) || true",
		"gcloud $bad | { cat; touch went-on; }",
		"(gcloud $bad; touch went-on)",
		"f() { gcloud $bad; }; if ! f; then touch went-on; fi",
		"gcloud $bad & sleep 3600",
		`gcops -c "gcloud \$bad" || true`,
		`sh -c 'trap "touch went-on" TERM; gcloud $bad 2>/dev/null || true; touch went-on' || true`,
		"echo $bad | xargs gcloud",
	} {
		for i, kind := range append(shellKinds, builtIn, inBash) {
			t.Run(kind.name, func(t *testing.T) {
				t.Parallel()
				process, stderr := kind.scriptOn(t, fake, "export bad=no-such-group; trap 'echo cleaned; exit 0' EXIT; "+script+"; touch went-on")
				if i >= len(shellKinds) {
					giveTerminal(t, process)
				}
				stdout, _ := process.Output()
				if left := filesLeftBy(process); process.ProcessState.ExitCode() != 2 || string(stdout) != "cleaned\n" || len(left) > 0 ||
					!regexp.MustCompile(`the script ends at .*no command "no-such-group"`).MatchString(stderr.String()) {
					t.Errorf("%s: %v, printed %q, left %v\n%s", script, process.ProcessState, stdout, left, stderr)
				}
			})
		}
	}
}

func TestAnExitTrapCanStillCallGcloudAfterARefusal(t *testing.T) {
	for _, kind := range shellKinds {
		process, stderr := kind.scriptOn(t, opstest.New(t), "trap 'gcloud config get project' EXIT; bad=no-such-group; gcloud $bad")
		if stdout, _ := process.Output(); string(stdout) != "demo\n" {
			t.Errorf("%s printed %q\n%s", kind.name, stdout, stderr)
		}
	}
}

// Each script would hold its output open for an hour if the signal missed any part of it.
func TestASignalStopsAllOfAScript(t *testing.T) {
	for _, each := range []struct {
		signal       syscall.Signal
		script, want string
	}{
		{syscall.SIGINT, "trap 'echo cleaned' EXIT; echo ready; while :; do sleep 0.01; done; echo went on", "cleaned\n"},
		{syscall.SIGHUP, `trap 'echo cleaned' EXIT; sh -c 'echo ready; exec sleep 3600'; echo went on`, "cleaned\n"},
		{syscall.SIGTERM, "echo ready; while :; do :; done", ""},
		{syscall.SIGTERM, `sh -c 'sh -c "echo ready; exec sleep 3600"; echo went on' || true; echo went on`, ""},
		{syscall.SIGINT, `sh -c 'trap "echo got INT; exit" INT; echo ready; while :; do sleep 0.01; done'`, "got INT\n"},
		{syscall.SIGTERM, `sh -c 'trap "echo got TERM; exit" TERM; echo ready; while :; do sleep 0.01; done' &`, "got TERM\n"},
		{syscall.SIGTERM, `sh -c 'trap "" TERM; echo ready; exec sleep 3600'`, ""},
	} {
		for _, kind := range shellKinds {
			t.Run(kind.name, func(t *testing.T) {
				t.Parallel()
				process, stderr := kind.scriptOn(t, opstest.New(t), each.script)
				pipe, _ := process.StdoutPipe()
				if err := process.Start(); err != nil {
					t.Fatal(err)
				}
				stdout := bufio.NewReader(pipe)
				_, _ = stdout.ReadString('\n')
				_ = process.Process.Signal(each.signal)
				rest, _ := io.ReadAll(stdout)
				_ = process.Wait()
				if code, left := process.ProcessState.ExitCode(), filesLeftBy(process); code != 128+int(each.signal) || string(rest) != each.want || len(left) > 0 {
					t.Errorf("%s: exit %d, printed %q, left %v\n%s", each.script, code, rest, left, stderr)
				}
			})
		}
	}
}

func TestASignalNamesAJobsRunningOperation(t *testing.T) {
	for _, kind := range shellKinds {
		fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"basic"}, OperationTime: time.Hour})
		fake.Inject(opstest.Fault{Method: "wait", Unfinished: true, Times: 1})
		process, stderr := kind.scriptOn(t, fake, "gcloud "+resizeWeb+" & sleep 3600")
		if err := process.Start(); err != nil {
			t.Fatal(err)
		}
		for len(fake.Requests("operations.wait")) == 0 {
			time.Sleep(time.Millisecond)
		}
		_ = process.Process.Signal(syscall.SIGTERM)
		if err := process.Wait(); err == nil || !strings.Contains(stderr.String(), "/operations/operation-") {
			t.Errorf("%s: %v\n%s", kind.name, err, stderr)
		}
	}
}

func TestACommandUnderBashKeepsWhatItInherits(t *testing.T) {
	const metadata = "gcloud compute instances add-metadata web-1 --zone=us-central1-a --dry-run --metadata-from-file="
	for script, want := range map[string]string{
		"echo piped | " + metadata + "a=/dev/stdin":                                                `"value":"piped\n"`,
		metadata + "a=<(echo substituted)":                                                         `"value":"substituted\n"`,
		"mkdir d; echo below >d/f; cd d; " + metadata + "a=f":                                      `"value":"below\n"`,
		"CLOUDSDK_CORE_PROJECT=other gcloud config get project":                                    "other\n",
		"gcloud config set compute/zone own; sh -c 'gcloud config get compute/zone'":               "own\n",
		"PATH=/nowhere; gcloud config get project":                                                 "demo\n",
		`PATH=/nowhere; [ -x "$(command -v gcloud)" ] && command gcloud config get project`:        "demo\n",
		"umask 077; gcops -c umask":                                                                "0077\n",
		"x=$(for z in a b; do gcloud config get project & done); echo $x":                          "demo demo\n",
		"{ sleep 0.1; gcloud config get project; } &":                                              "demo\n",
		`sh -c 'GCOPS_SCRIPT_SECRET=AAAAAAAAAAAAAAAAAAAAAAAAAA gcloud config get project 2>&1'; :`: "did not take this command",
	} {
		for _, kind := range []shellKind{{name: "built-in", shells: "bash sh"}, inBash} {
			process, stderr := kind.scriptOn(t, opstest.New(t, "basic"), script)
			if stdout, err := process.Output(); err != nil || !strings.Contains(string(stdout), want) {
				t.Errorf("%s, %s: %v, printed %q\n%s", kind.name, script, err, stdout, stderr)
			}
		}
	}
}

func TestAProgramThatOutlivesTheScript(t *testing.T) {
	const late = `sh -c 'until [ -e go ]; do sleep 0.01; done; gcloud config get project; touch done' >log 2>&1 &`
	for script, want := range map[string]string{
		late: "demo\n",
		// The key was in memory alone, so the program must not go on as someone else.
		`printf %s "$GOOGLE_CREDENTIALS" | gcloud auth activate-service-account --key-file=/dev/stdin; ` + late: "its sign-in and settings went with it",
	} {
		for _, kind := range shellKinds {
			fake := opstest.New(t)
			process, stderr := kind.scriptOn(t, fake, script)
			process.Env = append(process.Env, "HOME=", "CLOUDSDK_CONFIG=")
			if err := process.Run(); err != nil {
				t.Fatalf("%s: %v\n%s", kind.name, err, stderr)
			}
			_ = filepath.WalkDir(process.Dir, func(path string, entry os.DirEntry, _ error) error {
				if entry.Type().IsRegular() && strings.Contains(textOfFile(path), "PRIVATE KEY") {
					t.Errorf("%s: the key is in %s", kind.name, path)
				}
				return nil
			})
			if err := os.WriteFile(filepath.Join(process.Dir, "go"), nil, 0o600); err != nil {
				t.Fatal(err)
			}
			for !slices.Contains(filesLeftBy(process), filepath.Join(process.Dir, "done")) {
				time.Sleep(time.Millisecond)
			}
			if log := textOfFile(filepath.Join(process.Dir, "log")); !strings.Contains(log, want) {
				t.Errorf("%s: the program printed %q", kind.name, log)
			}
		}
	}
}

func textOfFile(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}
