package script

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/system"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/kubeconfig"
)

// kubeTools are started by way of gcops, which gives them the script's own kubeconfig. Setting KUBECONFIG
// for the whole script would not do: scripts change that variable, and take it for the name of one file.
var kubeTools = []string{"kubectl", "helm"}

// installedKubeTools leaves out the others, so that `command -v kubectl` still tells the truth.
func installedKubeTools(env host.Env) []string {
	return slices.DeleteFunc(slices.Clone(kubeTools), func(name string) bool { return realTool(env, name) == "" })
}

// realTool is the program that a name would mean if gcops did not stand in for it, or "".
func realTool(env host.Env, name string) string {
	own, _ := os.Stat(self())
	for _, path := range system.Find(name, env.Get("PATH"), workingDir(env.Dir)) {
		path = system.Resolve(workingDir(env.Dir), path)
		if info, err := os.Stat(path); err == nil && !os.SameFile(info, own) && filepath.Dir(path) != env.Get(dirVariable) {
			return path
		}
	}
	return ""
}

// runKubeTool is what the binary does under the name of one.
func runKubeTool(ctx context.Context, process cli.Process, name string, args []string) error {
	env := process.Env
	tool := exec.CommandContext(ctx, realTool(env, name), args...)
	if tool.Path == "" {
		return cli.WithExitCode(127, process.Fail("gcops -c", fmt.Errorf("%s is not on PATH", name)))
	}
	tool.Args[0], tool.Stdin, tool.Stdout, tool.Stderr = name, process.Stdin, process.Stdout, process.Stderr

	shared, _ := kubeconfig.Locate(env) // with no place for one, get-credentials has written none
	file := kubeconfig.File{Path: shared, PrivateDir: env.Get(dirVariable)}
	private, err := file.Private()
	if err != nil {
		return process.Fail("gcops -c", err)
	}
	if private != "" {
		tool.Env = slices.Concat(env.Vars, []string{"KUBECONFIG=" + strings.Join([]string{private, cmp.Or(env.Get("KUBECONFIG"), shared)}, string(filepath.ListSeparator))})
	}
	if private == "" || !slices.Contains(args, "config") {
		_ = syscall.Exec(tool.Path, tool.Args, tool.Environ()) // where that fails, as it does on Windows, the tool runs as a child
	}

	before, _ := os.ReadFile(private)
	err = tool.Run()
	if after, _ := os.ReadFile(private); !bytes.Equal(before, after) {
		err = cmp.Or(err, file.Publish(ctx))
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(exit.ExitCode())
	}
	return process.Fail("gcops -c", err)
}
