package sql

import (
	"net/http"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	backup       = inInstance("backupRuns", "BackupRun")
	backupFields = shape.Fields{
		shape.SetsText("description", cli.String("description", "TEXT", "What it is for")),
		shape.SetsText("location", cli.Name("location", "LOCATION", "Where it is kept")),
	}

	targetFlag = cli.Value("restore-instance", "INSTANCE", "The instance whose data is replaced", parseInstance).Required()
	origin     = shape.Fields{
		shape.SetsText("instanceId", cli.Name("backup-instance", "INSTANCE", "The instance that the backup is of (default the same)")),
		shape.SetsText("project", cli.Name("backup-project", "PROJECT", "That instance's project")),
	}
)

func checkBackup(c *cli.Call) error {
	if strings.Trim(c.Args[0], "0123456789") != "" {
		return cli.Unsupportedf("%q is no backup's number, and gcops does not take a backup by its name", c.Args[0])
	}
	return nil
}

var backups = &cli.Command{Name: "backups", Summary: "Work with an instance's backups", Commands: []*cli.Command{
	{
		Name:     "create",
		Summary:  "Back an instance up now",
		Examples: []string{"gcops sql backups create --instance=shop"},
		Flags:    cli.Flags{backup.Flags(), backupFields.Flags(), shape.AsyncFlag},
		Format:   "none",
		Action: cli.Action{Run: func(c *cli.Call) error {
			collection, err := backup.Collection(c)
			if err != nil {
				return err
			}
			on := instanceOf(c, collection.Collection())
			body := backupFields.Into(c, resource.Empty.WithText("kind", "sql#backupRun").WithText("instance", on.Name.ID()))
			return change(c, "Backed up", on.Name, on.Work(on.Write(http.MethodPost, collection, body), ofType("BACKUP_VOLUME")), nil)
		}},
	},
	{
		Name:     "delete",
		Summary:  "Delete a backup",
		Examples: []string{"gcops sql backups delete 1700000000002 --instance=shop --quiet"},
		Check:    checkBackup,
		Format:   "none",
		Action:   deleting(backup),
	},
	{
		Name:     "describe",
		Summary:  "Show a backup",
		Examples: []string{"gcops sql backups describe 1700000000001 --instance=shop"},
		Check:    checkBackup,
		Action:   backup.Describe(),
	},
	{
		Name:     "list",
		Summary:  "List an instance's backups, or with --instance=- every instance's",
		Examples: []string{"gcops sql backups list --instance=shop"},
		Format:   `table(id, windowStartTime.iso(), error.code.yesno(no="-"):label=ERROR, status, instance)`,
		Action:   backup.List(),
	},
	{
		Name:     "restore",
		Summary:  "Replace all of an instance's data with a backup's",
		Examples: []string{"gcops sql backups restore 1700000000001 --restore-instance=shop --quiet"},
		Flags:    cli.Flags{targetFlag, origin.Flags(), shape.AsyncFlag},
		Check:    checkBackup,
		Format:   "none",
		Action: cli.Action{Args: cli.One("NUMBER"), Run: func(c *cli.Call) error {
			name, err := instance.Resolve(c, targetFlag.Get(c))
			if err == nil {
				err = c.Confirm("This will replace all of the data in "+string(name)+".", cli.GoAhead)
			}
			if err != nil {
				return err
			}
			on := instanceOf(c, name)
			source := origin.Into(c, resource.Empty.WithText("backupRunId", c.Args[0]).WithText("instanceId", name.ID()))
			request := on.Write(http.MethodPost, name.Child("restoreBackup"), resource.Empty.With("restoreBackupContext", source))
			return change(c, "Restored", name, on.Work(request, ofType("RESTORE_VOLUME")), nil)
		}},
	},
}}
