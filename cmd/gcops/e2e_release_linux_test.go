//go:build e2e

package main

import (
	"bufio"
	"crypto/sha256"
	"debug/elf"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"github.com/gcops/gcops/ops/opstest"
)

var distDir = flag.String("dist", "", "a snapshot release; without it, tests that need one are skipped")

var platforms = []string{"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows_amd64", "windows_arm64"}

func releaseVersion(t *testing.T) string {
	t.Helper()
	if *distDir == "" {
		t.Skip("needs a release: make release-check")
	}
	return gjson.Get(readFile(t, *distDir, "metadata.json"), "version").Str
}

func archiveName(t *testing.T, kind string) string {
	t.Helper()
	if strings.HasPrefix(kind, "windows") {
		return "gcops_" + releaseVersion(t) + "_" + kind + ".zip"
	}
	return "gcops_" + releaseVersion(t) + "_" + kind + ".tar.gz"
}

func unpack(t *testing.T, kind, dir string) string {
	t.Helper()
	mustRun(t, exec.Command("tar", "-xzf", filepath.Join(*distDir, archiveName(t, kind)), "-C", dir))
	return dir
}

// launcher makes the command that runs one gcops with these variables and no others.
type launcher func(env []string, args ...string) *exec.Cmd

func launch(t *testing.T, program ...string) launcher {
	return func(env []string, args ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), program[0], slices.Concat(program[1:], args)...)
		command.Dir, command.Env = t.TempDir(), env
		return command
	}
}

// homelessEnv signs in to the fake with no directory to keep anything in.
func homelessEnv(t *testing.T, fake *opstest.Server, scratch string) []string {
	t.Helper()
	env, err := fake.Env(scratch)
	must(t, err)
	env = slices.DeleteFunc(env, func(variable string) bool {
		return strings.Contains(variable, scratch) && !strings.HasPrefix(variable, "SSL_CERT_FILE=")
	})
	return append(env, "GOOGLE_CREDENTIALS="+fake.Key(opstest.Tester))
}

func runCoreCommands(t *testing.T, gcops launcher) {
	t.Helper()
	const nodes = "zones/us-central1-c/instanceGroups/gke-x-grp"
	fake := opstest.New(t, "basic")
	env := homelessEnv(t, fake, t.TempDir())
	mustRun(t, gcops(env, "compute", "instance-groups", "set-named-ports",
		"https://www.googleapis.com/compute/v1/projects/demo/"+nodes, "--named-ports=http:30000", "--format=json"))
	expectField(t, fake, nodes, "namedPorts.#.[name,port]", `[["http",30000]]`)
	mustHold(t, mustRun(t, gcops(env, "compute", "instances", "list")), "NAME ", "web-1", "batch-1")
	mustRun(t, gcops(env, resizeTo(3)...))
	expectField(t, fake, webManager, "targetSize", "3")
}

func TestReleaseHasAChecksumForEachArchive(t *testing.T) {
	for _, kind := range append(platforms, "terraform") {
		name := archiveName(t, kind)
		mustHold(t, readFile(t, *distDir, "checksums.txt"), fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(readFile(t, *distDir, name))), name))
	}
}

func TestReleaseArchivesRun(t *testing.T) {
	for arch, emulator := range map[string]string{"amd64": "qemu-x86_64", "arm64": "qemu-aarch64"} {
		t.Run(arch, func(t *testing.T) {
			dir := unpack(t, "linux_"+arch, t.TempDir())
			for _, name := range []string{"gcops.bash", "_gcops", "gcops.fish", "gcops.ps1"} {
				mustHold(t, readFile(t, dir, "completions", name), "gcops")
			}
			mustHold(t, readFile(t, dir, "LICENSE"), "Apache License")
			mustHold(t, readFile(t, dir, "NOTICES"), "The Go Authors", "google.golang.org/api@", "github.com/urfave/cli/v2@")

			binary, err := elf.Open(filepath.Join(dir, "gcops"))
			must(t, err)
			defer binary.Close()
			if binary.Section(".interp") != nil {
				t.Error("the binary is not static")
			}
			gcops := launch(t, emulator, filepath.Join(dir, "gcops"))
			if arch == runtime.GOARCH {
				gcops = launch(t, filepath.Join(dir, "gcops"))
			}
			mustHold(t, mustRun(t, gcops([]string{}, "version")), "gcops "+releaseVersion(t)+"\n")
			runCoreCommands(t, gcops)
		})
	}
}

func TestReleaseModuleApplies(t *testing.T) {
	w := newWorkspace(t, terraform, "testdata/terraform/module", "basic")
	unpack(t, "terraform", w.dir)
	for _, platform := range platforms {
		if found, _ := filepath.Glob(filepath.Join(w.dir, "gcops", "binary", "gcops_"+platform+"*")); len(found) != 1 {
			t.Errorf("the binaries for %s are %q", platform, found)
		}
	}
	for _, pattern := range []string{"*.tf", "binary/*.tf*", "shims/*"} {
		sources, _ := filepath.Glob(moduleFiles + pattern)
		for _, source := range sources {
			mustHold(t, readFile(t, w.dir, "gcops", strings.TrimPrefix(source, moduleFiles)), readFile(t, source))
		}
	}
	w.init()
	w.applyWith(inputs{Create: resizeTo(5), Destroy: resizeTo(1)})
	w.destroy()
	w.expectResizes("5 tester", "1 tester")
}

// A scratch repository stands in for the published one, and the module cache for the proxy.
func TestReleaseByGoInstall(t *testing.T) {
	releaseVersion(t)
	repository, gopath := t.TempDir(), t.TempDir()
	mustRun(t, exec.Command("git", "clone", "--quiet", "--bare", "--no-tags", checkout, repository))
	mustRun(t, exec.Command("git", "--git-dir", repository, "tag", "v0.99.0"))

	path := strings.TrimSuffix(module, "/")
	tool, err := filepath.Abs(checkout + "/.ci/go") // its flags let the packages that are already compiled serve
	must(t, err)
	install := exec.Command(tool, "install", "-modcacherw", module+"cmd/gcops@v0.99.0")
	install.Dir = gopath
	install.Env = append(os.Environ(),
		"GOPROXY=file://"+strings.TrimSpace(mustRun(t, exec.Command("go", "env", "GOMODCACHE")))+"/cache/download",
		"GOPRIVATE="+path, "GOSUMDB=off", "GOPATH="+gopath, "GOMODCACHE="+gopath+"/modules", "GOBIN="+gopath,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+path,
	)
	mustRun(t, install)

	gcops := launch(t, filepath.Join(gopath, "gcops"))
	mustHold(t, mustRun(t, gcops([]string{}, "version")), "gcops 0.99.0\n")
	runCoreCommands(t, gcops)
}

func TestReleaseImage(t *testing.T) {
	releaseVersion(t)
	storage := t.TempDir()
	builder := []string{"buildah", "--storage-driver=vfs", "--root=" + storage + "/images", "--runroot=" + storage + "/run"}
	buildah := func(args ...string) string {
		t.Helper()
		return strings.TrimSpace(mustRun(t, launch(t, builder...)(nil, args...)))
	}
	t.Setenv("BUILDAH_ISOLATION", "chroot")
	mustRun(t, exec.Command("make", "-C", checkout, "image", "BUILDER="+strings.Join(builder, " ")))
	config := gjson.Get(buildah("inspect", "--type=image", "gcops"), "OCIv1.config|@ugly").Raw
	mustHold(t, config, `"User":"65532:65532"`, `"Entrypoint":["/gcops"]`)

	t.Run("under buildah", func(t *testing.T) {
		container := buildah("from", "--pull=false", "localhost/gcops")
		runCoreCommands(t, func(env []string, args ...string) *exec.Cmd {
			run := []string{"run"}
			for _, variable := range env {
				run = append(run, "--env", variable)
			}
			return launch(t, builder...)(nil, slices.Concat(run, []string{container, "--", "/gcops"}, args)...)
		})
	})

	// As under Kubernetes: PID 1, with nothing but the image's files, none of which its user may write.
	root := buildah("mount", buildah("from", "--pull=false", "localhost/gcops"))
	if entries, _ := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("the image holds %v", entries)
	}
	alone := func(env []string, args ...string) *exec.Cmd {
		command := launch(t, "/gcops")(env, args...)
		command.Dir = "/"
		command.SysProcAttr = &syscall.SysProcAttr{Chroot: root, Cloneflags: syscall.CLONE_NEWPID, Credential: &syscall.Credential{Uid: 65532, Gid: 65532}}
		return command
	}

	t.Run("alone", func(t *testing.T) { runCoreCommands(t, alone) })

	t.Run("a script, TLS and a time zone", func(t *testing.T) {
		fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"basic"}, TLS: true})
		env := homelessEnv(t, fake, root)
		must(t, os.Chmod(filepath.Join(root, "fake-ca.pem"), 0o644))
		script := `for zone in Asia/Tokyo; do echo "at $(gcloud compute instances list --limit=1 --format="value(creationTimestamp.date('%H:%M', tz=$zone))")"; done`
		mustHold(t, mustRun(t, alone(append(env, "SSL_CERT_FILE=/fake-ca.pem"), "-c", script)), "at 22:06\n")

		out, _ := alone(append(env, "SSL_CERT_FILE="), "compute", "instances", "list").CombinedOutput()
		mustHold(t, string(out), "unknown authority")
	})

	t.Run("the CronJob", func(t *testing.T) {
		var job opstest.Object
		must(t, yaml.Unmarshal([]byte(codeBlocks(t, "container.md", "yaml")[0]), &job))
		encoded, err := json.Marshal(job)
		must(t, err)
		var args []string
		must(t, json.Unmarshal([]byte(gjson.GetBytes(encoded, "spec.jobTemplate.spec.template.spec.containers.0.args").Raw), &args))

		fake := opstest.New(t, "basic")
		fake.ServeMetadata()
		mustRun(t, alone(append(homelessEnv(t, fake, root), "GOOGLE_CREDENTIALS="), args...))
		expectField(t, fake, webManager, "targetSize", "1")
	})

	t.Run("SIGTERM", func(t *testing.T) {
		sleeper := alone([]string{}, "-c", `echo $$; sleep 600`)
		stdout, err := sleeper.StdoutPipe()
		must(t, err)
		must(t, sleeper.Start())
		defer time.AfterFunc(time.Minute, func() { _ = sleeper.Process.Kill() }).Stop()
		if pid, _ := bufio.NewReader(stdout).ReadString('\n'); pid != "1\n" {
			t.Errorf("its PID is %q", pid)
		}
		must(t, sleeper.Process.Signal(syscall.SIGTERM))
		if err := sleeper.Wait(); sleeper.ProcessState.ExitCode() != 143 {
			t.Errorf("it ended with %v", err)
		}
	})
}
