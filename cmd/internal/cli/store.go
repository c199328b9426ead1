package cli

import (
	"errors"
	"fmt"

	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/kubeconfig"
	"github.com/gcops/gcops/ops/progress"
)

// Store edits gcops's store. A dry run prints the plan instead, such as "set core/project to demo".
func (c *Call) Store(plan string, edit func(*config.Contents)) error {
	if c.DryRun() {
		c.API.Progress.Report(progress.Planned, "WRITE "+c.Config.Store.Path, plan)
		return nil
	}
	err := c.Config.Update(c, edit)
	if errors.Is(err, config.ErrNotKept) {
		c.Warn(err.Error())
		return nil
	}
	return err
}

// Remember stores properties, and a key unless that is nil.
func (c *Call) Remember(plan string, values config.Values, key *auth.Key) error {
	edit, err := auth.Remember(c.Config, values, key)
	if err != nil {
		return err
	}
	return c.Store(plan, edit)
}

// Kubeconfig is the file at a path, as this command may write it. A script also keeps the entries for itself.
func (c *Call) Kubeconfig(path string) kubeconfig.File {
	file := kubeconfig.File{Path: path, Progress: c.API.Progress, DryRun: c.DryRun()}
	if c.ScriptDir != nil && !c.DryRun() {
		file.PrivateDir = c.ScriptDir()
	}
	return file
}

func adviseOnDispute(err error) string {
	dispute, ok := errors.AsType[*auth.Dispute](err)
	switch {
	case !ok:
		return ""
	case dispute.Property == config.ActiveConfiguration:
		return "Name the configuration that you mean with --configuration, or run `gcops config configurations activate NAME`."
	case dispute.Gcloud != "":
		return fmt.Sprintf("Run `gcops config set %s VALUE` with the value that you mean; gcloud's is %s. A flag beats it too.",
			dispute.Property, dispute.Property.Shown(dispute.Gcloud))
	default:
		return fmt.Sprintf("Run `gcops config unset %s` to drop the stored value, or `gcops config set %[1]s %s` to keep it. A flag beats it too.",
			dispute.Property, dispute.Property.Shown(dispute.Value))
	}
}

// CheckVerbosity refuses a level that, once stored, would fail every command.
func CheckVerbosity(level string) error {
	_, err := OneOf(verbosities...)(level)
	return err
}
