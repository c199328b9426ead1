//go:build e2e

package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/opstest"
)

const (
	webManager   = "zones/us-central1-a/instanceGroupManagers/web"
	resizeMethod = "instanceGroupManagers.resize"
	moduleFiles  = "../internal/terraform/module/files/"
	hostBinary   = "gcops/binary/gcops_" + runtime.GOOS + "_" + runtime.GOARCH
)

// inputs are the variables of testdata/terraform/module.
type inputs struct {
	Create        []string          `json:"create,omitempty"`
	Destroy       []string          `json:"destroy,omitempty"`
	Triggers      []string          `json:"triggers,omitempty"`
	Rerun         []string          `json:"rerun,omitempty"`
	Environment   map[string]string `json:"environment,omitempty"`
	Credentials   string            `json:"credentials,omitempty"`
	Binary        string            `json:"binary,omitempty"`
	Secret        string            `json:"secret,omitempty"`
	DestroySecret string            `json:"destroy_secret,omitempty"`
}

func resizeTo(size int) []string {
	return strings.Fields("compute instance-groups managed resize web --zone=us-central1-a --size=" + strconv.Itoa(size))
}

func makeVendor(args ...string) *exec.Cmd {
	return exec.Command("make", append([]string{"-C", checkout, "vendor"}, args...)...)
}

func (w *workspace) gcops(args ...string) *exec.Cmd {
	command := exec.CommandContext(w.t.Context(), builtBinary(w.t), args...)
	command.Dir, command.Env = w.dir, w.env
	return command
}

func (w *workspace) vendor() {
	w.t.Helper()
	mustRun(w.t, w.gcops("terraform", "init"))
}

func (w *workspace) write(name, text string) {
	w.t.Helper()
	must(w.t, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600))
}

func (w *workspace) give(values inputs) {
	w.t.Helper()
	encoded, err := json.Marshal(values)
	must(w.t, err)
	must(w.t, os.WriteFile(filepath.Join(w.dir, "terraform.tfvars.json"), encoded, 0o600))
}

func moduleWorkspace(t *testing.T, engine engine) *workspace {
	t.Helper()
	w := newWorkspace(t, engine, "testdata/terraform/module", "basic")
	w.vendor()
	w.init()
	return w
}

func (w *workspace) applyWith(values inputs, args ...string) string {
	w.t.Helper()
	w.give(values)
	w.plan(args...)
	return w.apply()
}

func (w *workspace) destroy() {
	w.t.Helper()
	w.plan("-destroy")
	w.apply()
}

// fail returns the output as one line, because Terraform wraps its messages.
func (w *workspace) fail(args ...string) string {
	w.t.Helper()
	out, err := w.command(args...).CombinedOutput()
	if err == nil {
		w.t.Fatalf("%s succeeded:\n%s", args, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

// move takes the run's directory elsewhere, and loses the executable bit on the way. The old path is gone.
func (w *workspace) move() {
	w.t.Helper()
	run := filepath.Join(w.t.TempDir(), "another machine", "run")
	must(w.t, os.Mkdir(filepath.Dir(run), 0o700))
	must(w.t, os.Rename(filepath.Dir(w.dir), run))
	w.dir = filepath.Join(run, filepath.Base(w.dir))
	must(w.t, os.Chmod(filepath.Join(w.dir, hostBinary), 0o644))
}

// federate writes dynamic credentials for Deployer beside the configuration, as a runner does.
func (w *workspace) federate() (path string) {
	w.t.Helper()
	path, token := filepath.Join(filepath.Dir(w.dir), "credentials"), filepath.Join(filepath.Dir(w.dir), "token")
	must(w.t, os.WriteFile(token, []byte(opstest.SubjectToken), 0o600))
	must(w.t, os.WriteFile(path, []byte(w.fake.FederationKey(token)), 0o600))
	return path
}

// expectResizes checks every resize so far, each as "SIZE PRINCIPAL".
func (w *workspace) expectResizes(want ...string) {
	w.t.Helper()
	var got []string
	for _, request := range w.fake.Requests(resizeMethod) {
		account, _, _ := strings.Cut(request.Principal, "@")
		got = append(got, regexp.MustCompile(`size=(\d+)`).FindStringSubmatch(request.URL)[1]+" "+account)
	}
	if strings.Join(got, ", ") != strings.Join(want, ", ") {
		w.t.Errorf("resizes = %q, want %q", got, want)
	}
}

func mustLack(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in:\n%s", part, text)
		}
	}
}

func TestModuleIsPlannedAppliedAndDestroyedInThreePlaces(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.give(inputs{Create: resizeTo(5), Destroy: resizeTo(1)})

		// The machine that plans is a Mac: the template looks for the files of one in the configuration's directory.
		const template = "gcops/binary/interpreter.tftpl"
		w.write(template, strings.ReplaceAll(readFile(t, w.dir, template), "${dot}/System/Library/CoreServices/", ".${dot}/"))
		w.write("SystemVersion.plist", "")
		mustHold(t, w.fail("plan"), "no gcops for this machine: gcops_darwin_amd64 is missing")
		w.write("gcops/binary/gcops_darwin_amd64", "")
		w.plan()
		must(t, os.Remove(filepath.Join(w.dir, "SystemVersion.plist")))

		w.move()
		w.apply()
		mustLack(t, w.state(), os.TempDir(), "gcops_", opstest.Marker)
		w.move()
		mustHold(t, w.plan(), "No changes")
		w.destroy()
		w.expectResizes("5 tester", "1 tester")
	})
}

func TestModuleRunsAgainOnlyWhenItShould(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		values := inputs{Create: resizeTo(5), Destroy: resizeTo(0)}
		w.applyWith(values)
		values.Destroy = resizeTo(1)
		w.applyWith(values)
		w.expectResizes("5 tester")

		values.Triggers = []string{"new"}
		w.applyWith(values)
		w.expectResizes("5 tester", "1 tester", "5 tester")

		// Each destroy must reach the project that its create reached.
		values.Environment = map[string]string{"CLOUDSDK_CORE_PROJECT": "other"}
		w.applyWith(values)
		expectField(t, w.fake, webManager, "targetSize", "1")
		mustHold(t, w.fake.Get("projects/other/"+webManager), `"targetSize":5`)
		w.applyWith(values, "-var=enabled=false")
		mustHold(t, w.fake.Get("projects/other/"+webManager), `"targetSize":1`)
	})
}

func TestModuleWithOnlyADestroyCommandWaitsForDestruction(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	w.applyWith(inputs{Destroy: resizeTo(0)})
	w.applyWith(inputs{Destroy: resizeTo(1), Environment: map[string]string{"CLOUDSDK_CORE_PROJECT": "demo"}})
	w.expectResizes()
	w.destroy()
	w.expectResizes("1 tester")
}

func TestModulePassesASensitiveValueIntactAndKeepsItOutOfSight(t *testing.T) {
	const value = `it's "a b"; $(exit 1) ${HOME} \n * ` + "`id`\n" + opstest.Marker
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		values := inputs{
			Create:      strings.Fields("compute instances add-metadata web-2 --zone=us-central1-a"),
			Secret:      "--metadata=note=" + value,
			Credentials: w.fake.Key(opstest.Admin),
			Environment: map[string]string{"GOOGLE_OAUTH_ACCESS_TOKEN": w.fake.Token(opstest.Tester)},
		}
		mustLack(t, w.applyWith(values)+w.state(), opstest.Marker)
		if got := gjson.Get(w.fake.Get("projects/demo/zones/us-central1-a/instances/web-2"), "metadata.items.0.value").Str; got != value {
			t.Errorf("the API got %q", got)
		}

		values.Environment["GOOGLE_OAUTH_ACCESS_TOKEN"] = w.fake.Token(opstest.Tester)
		w.give(values)
		mustHold(t, w.plan(), "No changes")

		values.Create[3] = "missing"
		w.give(values)
		failure := w.fail("apply", "-auto-approve")
		mustHold(t, failure, "instances/missing")
		mustLack(t, failure, opstest.Marker)
	})
}

func TestModuleDestroysWithTheNextRunsCredentials(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.setenv("CLOUDSDK_AUTH_ACCESS_TOKEN="+w.fake.Token(opstest.Tester), "GOOGLE_PROJECT=demo")
		values := inputs{Create: resizeTo(5), Destroy: resizeTo(1), Credentials: w.federate()}
		w.applyWith(values)
		mustLack(t, w.state(), os.TempDir(), opstest.Marker)

		// Without the file, destroy must not fall back on another identity.
		w.move()
		must(t, os.Rename(w.federate(), filepath.Join(w.dir, "elsewhere")))
		values.Credentials = "elsewhere"
		w.give(values)
		mustHold(t, w.fail("destroy", "-auto-approve"), "cannot sign in")

		values.Credentials = w.federate()
		w.give(values)
		mustHold(t, w.plan(), "0 to change, 0 to destroy")
		w.destroy()
		w.expectResizes("5 deployer", "1 deployer")
	})
}

func TestModuleRefusesWhatMustStayOutOfState(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		key := w.fake.Key(opstest.Tester)
		for message, values := range map[string]inputs{
			"There is nothing to run":        {},
			"cannot hold a sensitive value":  {Destroy: resizeTo(1), DestroySecret: opstest.Marker},
			"cannot hold credentials":        {Destroy: resizeTo(1), Environment: map[string]string{"GOOGLE_CREDENTIALS": key}},
			"they cannot hold credentials":   {Destroy: resizeTo(1), Environment: map[string]string{"SA_KEY": key}},
			"hold credentials. Put":          {Destroy: []string{"-c", "echo " + base64.StdEncoding.EncodeToString([]byte(key))}},
			"rerun repeats create":           {Destroy: resizeTo(1), Rerun: []string{"a"}},
			"may each have 500,000":          {Create: []string{"-c", strings.Repeat("#", 500000)}},
			"the path of a file that exists": {Destroy: resizeTo(1), Credentials: key},
			"cannot be an absolute path":     {Destroy: resizeTo(1), Binary: builtBinary(t)},
			"credentials is empty":           {Create: resizeTo(1), Credentials: " "},
		} {
			w.give(values)
			failure := w.fail("plan")
			mustHold(t, failure, message)
			mustLack(t, failure, opstest.Marker)
		}
	})
}

func TestModuleRunsAShellScriptThatCallsGcloud(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	must(t, os.WriteFile(filepath.Join(w.dir, "script.sh"), []byte("#!/bin/sh\ngcloud \"$@\"\n"), 0o700))
	w.applyWith(inputs{Create: []string{"-c", "./script.sh " + strings.Join(resizeTo(5), " ")}})
	w.destroy()
	w.expectResizes("5 tester")
}

func TestModuleLearnsWhereCredentialsMoved(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	w.setenv("GOOGLE_PROJECT=demo")
	values := inputs{Create: resizeTo(5), Destroy: resizeTo(1), Credentials: w.federate()}
	w.applyWith(values)
	moved := filepath.Join(t.TempDir(), "credentials")
	must(t, os.Rename(values.Credentials, moved))
	values.Credentials = moved
	w.applyWith(values)
	w.destroy()
	w.expectResizes("5 deployer", "1 deployer")
}

func TestModuleTakesAnotherBinary(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	must(t, os.Rename(filepath.Join(w.dir, hostBinary), filepath.Join(w.bin, "my-gcops")))
	w.applyWith(inputs{Create: resizeTo(5), Destroy: resizeTo(1), Binary: "my-gcops"})
	w.destroy()
	w.expectResizes("5 tester", "1 tester")
}

func TestModuleRerunsCreateAlone(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		values, ids := inputs{Create: resizeTo(5), Destroy: resizeTo(1)}, map[string]bool{}
		for _, rerun := range []string{"a", "b", "a", "a"} {
			values.Rerun = []string{rerun}
			w.applyWith(values)
			ids[gjson.Get(w.state(), "outputs.id.value").Str] = true
		}
		if w.expectResizes("5 tester", "5 tester", "5 tester"); len(ids) != 3 {
			t.Errorf("the ids were %v", ids)
		}

		values.Rerun, values.Triggers = []string{"c"}, []string{"new"}
		w.applyWith(values)
		w.destroy()
		w.expectResizes("5 tester", "5 tester", "5 tester", "1 tester", "5 tester", "1 tester")
	})
}

func TestModuleChecksDestroyBeforeCreateRuns(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.give(inputs{Create: resizeTo(5), Destroy: append(resizeTo(1), "--zoen=a")})
		mustHold(t, w.fail("apply", "-auto-approve"), "no flag --zoen")
		w.expectResizes()

		// A mistake that comes later does not take the place of the good command.
		w.applyWith(inputs{Create: resizeTo(5), Destroy: resizeTo(1)})
		w.give(inputs{Create: resizeTo(5), Destroy: []string{"-c", "true\ngcloud compute instances delte web-1"}})
		mustHold(t, w.fail("apply", "-auto-approve"), "--words:2: refused")
		w.destroy()
		w.expectResizes("5 tester", "1 tester")
	})
}

func TestModuleShowsCreateInThePlanButNoKey(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.give(inputs{Create: []string{"-c", "true", "plain-word", w.fake.Key(opstest.Admin)}, Secret: opstest.Marker})
		plan := w.plan()
		mustHold(t, plan, `"plain-word"`, `"(hidden)"`)
		mustLack(t, plan+w.apply()+w.state(), opstest.Marker, "PRIVATE KEY")

		w.write("main.tf", `module "command" {
  source = "./gcops"
  create = sensitive(["-c", "true", "`+opstest.Marker+`"])
}`)
		mustLack(t, w.plan()+w.apply()+w.state(), opstest.Marker)

		w.write("main.tf", `resource "terraform_data" "later" {}
module "command" {
  source = "./gcops"
  create = ["-c", "true", "plain-word", sensitive("`+opstest.Marker+`${terraform_data.later.id}")]
}`)
		plan = w.plan()
		mustHold(t, plan, `"plain-word"`)
		mustLack(t, plan+w.apply()+w.state(), opstest.Marker)
	})
}

func scriptOf(lineEnd string, size int) []string {
	return []string{"-c", "true" + lineEnd + "gcloud " + strings.Join(resizeTo(size), " ") + lineEnd}
}

func TestModuleTakesLineEndsForNoChange(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.applyWith(inputs{Create: scriptOf("\r\n", 5), Destroy: scriptOf("\r\n", 1), Triggers: []string{"a\r\n", `\r` + "\n"}})
		w.give(inputs{Create: scriptOf("\n", 5), Destroy: scriptOf("\n", 1), Triggers: []string{"a\n", `\r` + "\n"}})
		mustHold(t, w.plan(), "No changes")
		w.give(inputs{Create: scriptOf("\n", 5), Destroy: scriptOf("\n", 1), Triggers: []string{"a\n", `\n`}})
		mustHold(t, w.plan(), "must be replaced")
	})
}

// This follows the upgrade step in the changelog.
func TestModuleKeepsVersion1StateFromACRLFCheckout(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	values := inputs{Create: scriptOf("\r\n", 5), Destroy: resizeTo(1)}
	encoded, err := json.Marshal(values.Create)
	must(t, err)
	former := fmt.Sprintf("%x", sha256.Sum256([]byte("["+string(encoded)+",null,{}]")))
	stored := regexp.MustCompile(`[0-9a-f]{64}`).ReplaceAllString(readFile(t, "testdata/terraform/version-1.tfstate"), former)
	w.write("terraform.tfstate", stored)
	w.give(values)
	digest := regexp.MustCompile(former + `" -> "(\w+)"`).FindStringSubmatch(w.plan())
	if digest == nil {
		t.Fatal("the plan does not show the new digest")
	}
	w.write("edited", strings.ReplaceAll(stored, former, digest[1]))
	w.run("state", "push", "-force", "edited")
	w.applyWith(values)
	w.expectResizes()
}

func TestModuleRunsLongCommands(t *testing.T) {
	w := moduleWorkspace(t, terraform)
	long := func(size int) []string {
		return []string{"-c", strings.Repeat("# <é> && \"😀\"", 10000) + "\n/bin/true && gcloud " + strings.Join(resizeTo(size), " ")}
	}
	w.applyWith(inputs{Create: long(5), Destroy: long(1)})
	w.destroy()
	w.expectResizes("5 tester", "1 tester")
}

// Terraform gives no way to run destroy here. If it comes to, this fails, and check can stop refusing.
func TestModuleUnderCreateBeforeDestroyFailsTheCheck(t *testing.T) {
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		mustRun(t, w.gcops("check"))
		w.write("dependant.tf", `resource "terraform_data" "dependant" {
  input = module.command[0].id
  lifecycle { create_before_destroy = true }
}`)
		out, err := w.gcops("check").CombinedOutput()
		if mustHold(t, string(out), "terraform_data.dependant (dependant.tf:1) has create_before_destroy"); err == nil {
			t.Error("check passed")
		}
		w.applyWith(inputs{Create: resizeTo(5), Destroy: resizeTo(1)})
		w.applyWith(inputs{Create: resizeTo(6), Destroy: resizeTo(1)})
		w.expectResizes("5 tester", "6 tester")
	})
}

// The state in testdata is never written again: it stands for the ones that users hold.
func TestModuleReadsVersion1State(t *testing.T) {
	stored := readFile(t, "testdata/terraform/version-1.tfstate")
	underEachEngine(t, func(t *testing.T, engine engine) {
		w := moduleWorkspace(t, engine)
		w.give(inputs{
			Create: resizeTo(5), Destroy: resizeTo(1), Triggers: []string{"a"},
			Environment: map[string]string{"CLOUDSDK_CORE_PROJECT": "demo"}, Credentials: w.federate(),
		})
		path := filepath.Join(w.dir, "terraform.tfstate")
		must(t, os.WriteFile(path, []byte(strings.ReplaceAll(stored, `"version": 1`, `"version": 2`)), 0o600))
		mustHold(t, w.fail("destroy", "-auto-approve"), "exit status 1. Output: A newer gcops module")

		must(t, os.WriteFile(path, []byte(stored), 0o600))
		mustHold(t, w.plan(), "0 to destroy")
		w.apply()
		w.expectResizes()
		w.expectOutput("id", gjson.Get(stored, "resources.0.instances.0.attributes.id").Raw)
		mustHold(t, w.plan(), "No changes")
		w.destroy()
		w.expectResizes("1 deployer")

		w.write("terraform.tfstate", stored)
		w.destroy()
		w.expectResizes("1 deployer", "1 deployer")
	})
}

// The machines are pretended: the template looks for their files in a scratch directory.
func TestModulePicksTheMachinesBinary(t *testing.T) {
	const mac = "/System/Library/CoreServices/SystemVersion.plist"
	template := readFile(t, moduleFiles, "binary/interpreter.tftpl")
	for _, machine := range []struct {
		want  string
		files map[string]string
	}{
		{"linux_amd64", nil},
		{"linux_amd64", map[string]string{"/proc/sys/kernel/arch": "x86_64\n", "/lib/ld-linux-aarch64.so.1": ""}},
		{"linux_arm64", map[string]string{"/proc/sys/kernel/arch": "aarch64\n"}},
		{"linux_arm64", map[string]string{"/lib/ld-musl-aarch64.so.1": ""}},
		{"darwin_amd64", map[string]string{mac: ""}},
		{"darwin_arm64", map[string]string{mac: "", "/System/Volumes/Preboot/Cryptexes/OS/System/Library/dyld/dyld_shared_cache_arm64e": ""}},
	} {
		w := newWorkspace(t, terraform, moduleFiles+"binary")
		for path, text := range machine.files {
			must(t, os.MkdirAll(filepath.Dir(w.dir+path), 0o700))
			must(t, os.WriteFile(w.dir+path, []byte(text), 0o600))
		}
		// CRLF is what a checkout on Windows gives.
		pretend := strings.NewReplacer(`("${dot}/`, `("./`, "\n", "\r\n").Replace(template)
		must(t, os.WriteFile(filepath.Join(w.dir, "interpreter.tftpl"), []byte(pretend), 0o600))
		w.write("main.tf", "")
		console := w.command("console")
		console.Stdin = strings.NewReader(`jsondecode(templatefile("interpreter.tftpl", { at = "d/" }))`)
		mustHold(t, mustRun(t, console), `"d/gcops_`+machine.want+`"`)
	}
}

func TestVendorWritesPlainFilesAndOverwritesOnlyItsOwn(t *testing.T) {
	w := newWorkspace(t, terraform, "testdata/terraform/module")
	w.vendor()
	must(t, os.WriteFile(filepath.Join(w.dir, hostBinary), []byte("an older gcops"), 0o600))
	mustRun(t, makeVendor("DEST="+w.dir))
	mustHold(t, mustRun(t, w.gcops("-c", hostBinary+" version")), "gcops ")
	mustHold(t, readFile(t, w.dir, "gcops", "NOTICES"), "github.com/hashicorp/hcl")
	must(t, filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type()&fs.ModeSymlink != 0 {
			t.Errorf("%s is a symlink", path)
		}
		return err
	}))

	must(t, os.RemoveAll(filepath.Join(w.dir, "gcops", "binary")))
	for message, args := range map[string][]string{
		"is not the gcops module": {"DEST=" + w.dir},
		"make vendor DEST=dir":    nil,
		"no platform is named":    {"DEST=" + t.TempDir(), "PLATFORMS=amiga"},
	} {
		out, err := makeVendor(args...).CombinedOutput()
		if mustHold(t, string(out), message); err == nil {
			t.Errorf("make vendor %s succeeded", args)
		}
	}
}
