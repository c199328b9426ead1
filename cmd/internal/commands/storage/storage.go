// Package storage declares `gcops storage`.
package storage

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// Group is Cloud Storage.
var Group = &cli.Command{
	Name:     "storage",
	Summary:  "Copy, list and delete Cloud Storage objects, and manage buckets",
	Commands: []*cli.Command{buckets, resultless(cat), resultless(cp), du, ls, resultless(mv), objects, resultless(rm), resultless(rsync)},
}

var (
	recursiveFlag = cli.Bool("recursive", "Take in everything below each folder; also -R").Alias("r")
	versionsFlag  = cli.Bool("all-versions", "Take in noncurrent versions too").Alias("a")
	stdinFlag     = cli.Bool("read-paths-from-stdin", "Read the sources from stdin, one to a line").Alias("I")
	persistFlag   = cli.Bool("continue-on-error", "Go on however many fail, and not only up to twenty").Alias("c")

	aliases = map[string]string{"R": "recursive", "canned-acl": "predefined-acl"}
)

// resultless makes a command's result an empty list, which is what --format=json shows under gcloud.
func resultless(command *cli.Command) *cli.Command {
	run := command.Action.Run
	command.Action.Run = func(c *cli.Call) error {
		if err := run(c); err != nil {
			return err
		}
		_, err := c.PrintList(resource.Each())
		return err
	}
	return command
}
