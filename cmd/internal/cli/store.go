package cli

import (
	"errors"

	"github.com/gcops/gcops/ops/config"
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

// CheckVerbosity refuses a level that, once stored, would fail every command.
func CheckVerbosity(level string) error {
	_, err := OneOf(verbosities...)(level)
	return err
}
