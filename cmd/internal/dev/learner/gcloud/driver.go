// Package gcloud runs the real gcloud against the stub, at a hundredth of the cost of starting it for each line.
package gcloud

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/ops/opstest"
)

//go:embed driver.py
var program string

// SDK is an installed gcloud.
type SDK struct {
	Version      string
	root, python string
}

// Find locates the SDK of a gcloud program, which has its Python beside it.
func Find(gcloud string) (SDK, error) {
	gcloud, err := filepath.Abs(gcloud)
	if err != nil {
		return SDK{}, err
	}
	script, err := filepath.EvalSymlinks(gcloud)
	if err != nil {
		return SDK{}, fmt.Errorf("%w; `make tools` installs gcloud", err)
	}
	root := filepath.Dir(filepath.Dir(script))
	version, err := os.ReadFile(filepath.Join(root, "VERSION"))
	return SDK{Version: strings.TrimSpace(string(version)), root: root, python: filepath.Join(filepath.Dir(gcloud), "python3")}, err
}

// Driver is one Python process that has imported gcloud. A command's lines share a fork.
type Driver struct {
	library *discovery.Library
	home    string
	process *exec.Cmd
	orders  io.WriteCloser
	replies *json.Decoder
	forked  string // the command whose fork is running
}

type order struct {
	Line     *trial.Line `json:"line,omitempty"`
	Syntax   string      `json:"syntax,omitempty"`
	Document string      `json:"document,omitempty"`
	Status   int         `json:"status,omitempty"`
	Body     string      `json:"body,omitempty"`
	Stop     bool        `json:"stop,omitempty"`
}

type reply struct {
	Request  *trial.Request
	Outcome  trial.Outcome
	Syntax   Argument
	Commands []string
	Document json.RawMessage
	Failure  string
}

// Start imports gcloud. It refuses to where there is a network.
func (sdk SDK) Start(library *discovery.Library) (*Driver, error) {
	if err := opstest.RequireOffline(); err != nil {
		return nil, err
	}
	home, err := os.MkdirTemp("", "gcops-learner")
	if err != nil {
		return nil, err
	}
	process := exec.Command(sdk.python, "-S", "-W", "ignore", "-c", program, sdk.root)
	process.Dir, process.Stderr = home, os.Stderr
	process.Env = []string{
		"PATH=" + home, // which has no editor, ssh or other program for gcloud to start
		"HOME=" + home, "LANG=C.UTF-8", "TZ=UTC", "PYTHONHASHSEED=0",
		"CLOUDSDK_AUTH_ACCESS_TOKEN=stub", "CLOUDSDK_CORE_PROJECT=" + trial.Project,
		"CLOUDSDK_CORE_DISABLE_FILE_LOGGING=true", "CLOUDSDK_CORE_CHECK_GCE_METADATA=false",
		"CLOUDSDK_CORE_DISABLE_USAGE_REPORTING=true", "CLOUDSDK_CORE_INTERACTIVE_UX_STYLE=OFF",
		"CLOUDSDK_COMPUTE_DISABLE_BATCH_REQUEST=true", // the same requests, one by one
	}
	orders, inErr := process.StdinPipe()
	replies, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &Driver{library: library, home: home, process: process, orders: orders, replies: json.NewDecoder(replies)}, process.Start()
}

// Close ends the process.
func (d *Driver) Close() error {
	return errors.Join(d.reset(), d.orders.Close(), d.process.Wait(), os.RemoveAll(d.home))
}

// reset ends the fork.
func (d *Driver) reset() error {
	if d.forked == "" {
		return nil
	}
	d.forked = ""
	_, err := d.ask(order{})
	return err
}

// Commands lists every generally available command.
func (d *Driver) Commands() ([]string, error) {
	if err := d.reset(); err != nil {
		return nil, err
	}
	answer, err := d.ask(order{})
	return answer.Commands, err
}

// Syntax is a command's arguments, without the global flags. A command that cannot be loaded has none.
func (d *Driver) Syntax(command string) (Argument, error) {
	if err := d.reset(); err != nil {
		return Argument{}, err
	}
	answer, err := d.ask(order{Syntax: command})
	return answer.Syntax, err
}

// Document describes an API as gcloud's client knows it. It is empty where gcloud has no such client.
func (d *Driver) Document(api, version string) (json.RawMessage, error) {
	if err := d.reset(); err != nil {
		return nil, err
	}
	answer, err := d.ask(order{Document: api + " " + version})
	return answer.Document, err
}

// Run runs a line against a stub of its own.
func (d *Driver) Run(line trial.Line) (trial.Outcome, error) {
	if d.forked != line.Command {
		if err := d.reset(); err != nil {
			return trial.Outcome{}, err
		}
	}
	d.forked = line.Command
	server := stub.New(d.library, line.Answers)
	answer, err := d.ask(order{Line: &line})
	for err == nil && answer.Request != nil {
		status, body, failure := server.Answer(*answer.Request)
		if failure != nil && !errors.Is(failure, stub.ErrEndless) {
			return trial.Outcome{}, failure
		}
		answer, err = d.ask(order{Status: status, Body: string(body), Stop: failure != nil})
	}
	if answer.Failure != "" {
		d.forked, answer.Outcome = "", trial.Outcome{Exit: 1, Stderr: answer.Failure}
	}
	answer.Outcome.Requests = server.Requests()
	return answer.Outcome, err
}

// RunAlone is Run in a gcloud that has run no line before.
func (d *Driver) RunAlone(line trial.Line) (trial.Outcome, error) {
	if err := d.reset(); err != nil {
		return trial.Outcome{}, err
	}
	return d.Run(line)
}

func (d *Driver) ask(o order) (answer reply, err error) {
	if err = json.NewEncoder(d.orders).Encode(o); err == nil {
		err = d.replies.Decode(&answer)
	}
	if err != nil {
		return reply{}, fmt.Errorf("the gcloud driver has stopped: %w", err)
	}
	return answer, nil
}
