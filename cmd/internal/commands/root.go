// Package commands declares gcops's commands, in folders that mirror the command tree.
package commands

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/ai"
	"github.com/gcops/gcops/cmd/internal/commands/anthos"
	"github.com/gcops/gcops/cmd/internal/commands/api"
	"github.com/gcops/gcops/cmd/internal/commands/app"
	"github.com/gcops/gcops/cmd/internal/commands/artifacts"
	"github.com/gcops/gcops/cmd/internal/commands/auth"
	"github.com/gcops/gcops/cmd/internal/commands/billing"
	"github.com/gcops/gcops/cmd/internal/commands/builds"
	"github.com/gcops/gcops/cmd/internal/commands/compute"
	"github.com/gcops/gcops/cmd/internal/commands/config"
	"github.com/gcops/gcops/cmd/internal/commands/container"
	"github.com/gcops/gcops/cmd/internal/commands/dataflow"
	"github.com/gcops/gcops/cmd/internal/commands/datastore"
	"github.com/gcops/gcops/cmd/internal/commands/dns"
	"github.com/gcops/gcops/cmd/internal/commands/endpoints"
	"github.com/gcops/gcops/cmd/internal/commands/firestore"
	"github.com/gcops/gcops/cmd/internal/commands/functions"
	"github.com/gcops/gcops/cmd/internal/commands/gsutil"
	"github.com/gcops/gcops/cmd/internal/commands/iam"
	"github.com/gcops/gcops/cmd/internal/commands/iap"
	"github.com/gcops/gcops/cmd/internal/commands/kms"
	"github.com/gcops/gcops/cmd/internal/commands/logging"
	"github.com/gcops/gcops/cmd/internal/commands/networking"
	"github.com/gcops/gcops/cmd/internal/commands/projects"
	"github.com/gcops/gcops/cmd/internal/commands/pubsub"
	"github.com/gcops/gcops/cmd/internal/commands/resourcemanager"
	"github.com/gcops/gcops/cmd/internal/commands/run"
	"github.com/gcops/gcops/cmd/internal/commands/scheduler"
	"github.com/gcops/gcops/cmd/internal/commands/sdk"
	"github.com/gcops/gcops/cmd/internal/commands/secrets"
	"github.com/gcops/gcops/cmd/internal/commands/services"
	"github.com/gcops/gcops/cmd/internal/commands/source"
	"github.com/gcops/gcops/cmd/internal/commands/spanner"
	"github.com/gcops/gcops/cmd/internal/commands/sql"
	"github.com/gcops/gcops/cmd/internal/commands/storage"
	"github.com/gcops/gcops/cmd/internal/commands/tasks"
	"github.com/gcops/gcops/cmd/internal/fallback"
	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/ops"
	settings "github.com/gcops/gcops/ops/config"
)

// Root is the whole tree.
var Root = &cli.Command{
	Name:    "gcops",
	Summary: "Run gcloud commands straight against Google's APIs",
	Details: `Two more forms suit Terraform's interpreter argument, and need no shell:
  gcops -c SCRIPT          runs a shell script, with gcloud and sleep built in
  gcops --argv JSON_ARRAY  runs the array's words, none of them split or expanded`,
	Table: catalog.Shipped,
	Commands: []*cli.Command{
		ai.Group,
		anthos.Group,
		api.Command,
		app.Group,
		artifacts.Group,
		auth.Group,
		billing.Group,
		builds.Group,
		compute.Group,
		config.Group,
		container.Group,
		dataflow.Group,
		datastore.Group,
		dns.Group,
		endpoints.Group,
		firestore.Group,
		functions.Group,
		gsutil.Group,
		iam.Group,
		iap.Group,
		kms.Group,
		logging.Group,
		networking.Extensions,
		networking.Security,
		networking.Services,
		projects.Group,
		pubsub.Group,
		resourcemanager.Group,
		resourcemanager.Organizations,
		run.Group,
		scheduler.Group,
		secrets.Group,
		services.Group,
		source.Group,
		spanner.Group,
		sql.Group,
		storage.Group,
		tasks.Group,
		cli.Completion,
		sdk.Components,
		external,
		sdk.Info,
		sdk.Version,
	},
}

// Main runs gcops under the name in args[0]. It has printed the error that it returns.
func Main(ctx context.Context, process cli.Process, args []string) error {
	words := asGcops(args)
	if fallback.IsSet(process.Env) && isForGcloud(args) {
		words, _ = expandArgv(words)
		return fallback.Run(ctx, Root, process, words)
	}
	err := Run(ctx, process, words)
	if cli.IsUnsupported(err) && isForGcloud(args) {
		fallback.Mention(process)
	}
	return err
}

// Check is cli.Check for the command that Main would run.
func Check(args []string) error {
	words, err := expandArgv(asGcops(args))
	switch {
	case err != nil && strings.Contains(strings.Join(args, ""), cli.Unknown):
		return cli.ErrCannotTell
	case err != nil:
		return err
	case len(words) > 0 && words[0] == "-c":
		return cli.ErrCannotTell
	case len(words) > 1 && words[0] == external.Name:
		return cli.CheckQuery(Root, words[1:])
	case isVersionFlag(words):
		return nil
	}
	return cli.Check(Root, words)
}

// asGcops turns a line that starts with any of the binary's names into the words after "gcops".
func asGcops(args []string) []string {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(args[0])), ".exe")
	if asking := []string{"completion", "candidates", "--"}; len(args) > len(asking) && slices.Equal(args[1:1+len(asking)], asking) {
		return slices.Concat(asking, otherNames[name], args[1+len(asking):])
	}
	return slices.Concat(otherNames[name], args[1:])
}

// otherNames are the programs that gcops stands in for, with the command that each becomes.
var otherNames = map[string][]string{
	script.Plugin:       container.PluginArgs,
	script.DockerHelper: auth.DockerHelperArgs,
	gsutil.Group.Name:   {gsutil.Group.Name},
}

func isVersionFlag(args []string) bool {
	return len(args) == 1 && (args[0] == "--version" || args[0] == "-v")
}

// Run runs the process's arguments, without the program's name. It has printed the error that it returns.
func Run(ctx context.Context, process cli.Process, args []string) error {
	provisioner := len(args) > 0 && args[0] == "--argv" && process.Pool == nil
	if len(args) == 0 || args[0] != "-c" {
		var err error
		if args, err = expandArgv(args); err != nil {
			return process.Fail("gcops --argv", err)
		}
	}
	switch {
	case slices.Equal(args, []string{"-c"}):
		return process.Fail("gcops -c", cli.Usagef("the script is missing: gcops -c SCRIPT"))
	case len(args) > 1 && args[0] == "-c": // also from an array, which is how the Terraform module passes a script
		return script.Run(ctx, script.Gcops{Run: Main, Check: checkIn(process.Env)}, process, args[1], args[2:])
	case len(args) > 1 && args[0] == external.Name && !slices.Contains([]string{"--help", "-h"}, args[1]):
		return runExternal(ctx, process, args[1:])
	case isVersionFlag(args):
		args = []string{sdk.Version.Name}
	case provisioner: // what it stores is a script's, not a person's
		process.Pool = &ops.Pool{View: &settings.View{OneCommand: true}}
	}
	return cli.Run(ctx, Root, process, args)
}
