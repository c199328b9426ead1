package verify

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/host"
)

// Gcops runs lines in this process, each against a stub of its own.
type Gcops struct {
	Root    *cli.Command
	Library *discovery.Library
	Dir     string // an empty one, for the lines' files
}

// Run runs a line.
func (g Gcops) Run(line trial.Line) trial.Outcome {
	for name, content := range line.Files {
		if err := os.WriteFile(filepath.Join(g.Dir, name), []byte(content), 0o600); err != nil {
			return trial.Outcome{Exit: 1, Stderr: err.Error()}
		}
	}
	variables := []string{"HOME=" + g.Dir, "TZ=UTC", "CLOUDSDK_AUTH_ACCESS_TOKEN=stub", "CLOUDSDK_CORE_PROJECT=" + trial.Project}
	for name, value := range line.Env {
		variables = append(variables, name+"="+value)
	}
	server := stub.New(g.Library, line.Answers)
	var stdout, stderr strings.Builder
	process := cli.Process{
		Env: host.Env{Vars: variables, Dir: g.Dir}, Pool: &ops.Pool{Transport: server},
		Stdin: strings.NewReader(line.Stdin), Stdout: &stdout, Stderr: &stderr,
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	err := cli.Run(ctx, g.Root, process, slices.Concat(strings.Fields(line.Command), line.Args))
	return trial.Outcome{Exit: cli.ExitCode(err), Requests: server.Requests(), Stdout: stdout.String(), Stderr: stderr.String()}
}
