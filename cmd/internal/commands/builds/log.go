package builds

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/logging"
	"github.com/gcops/gcops/ops/resource"
)

var streamFlag = cli.Bool("stream", "Keep printing until the build ends")

var log = &cli.Command{
	Name:     "log",
	Summary:  "Print a build's log",
	Details:  "With --stream, a log that is kept only in Cloud Logging is not printed. The exit code does not depend on how the build ended.",
	Examples: []string{"gcops builds log 0f6c2a1e-0000-4000-8000-00000000000a"},
	Flags:    cli.Flags{streamFlag},
	Action:   logAction(),
}

func logAction() cli.Action {
	action := kind.One(func(c *cli.Call, name resource.Name) error {
		framed := &frame{out: c.Output()}
		return errors.Join(writeLog(c, name, framed), framed.close())
	})
	action.ReadOnly = true
	return action
}

func writeLog(c *cli.Call, name resource.Name, to io.Writer) error {
	client := clientOf(c)
	if streamFlag.Get(c) {
		var unread error
		ended, err := client.Follow(c, name, build.Watch{Log: to, LogFailed: func(err error) { unread = err }})
		noteHiddenLog(c, name, ended)
		return errors.Join(unread, err)
	}
	found, err := client.Get(c, name)
	switch {
	case err != nil:
		return err
	case build.LogsToStorage(found):
		return client.WriteLog(c, to, found)
	case build.LogsToLogging(found):
		return build.WriteLoggedLines(c, c.Client(logging.Service), to, found)
	default:
		c.Status("This build keeps no log.")
		return nil
	}
}

func noteHiddenLog(c *cli.Call, name resource.Name, followed resource.Resource) {
	if build.LogsToLogging(followed) {
		c.Status("The log is kept only in Cloud Logging; `gcops builds log %s` prints it.", name)
	}
}

// frame puts a log between two rules, if there is any of it.
type frame struct {
	out          io.Writer
	opened, torn bool // torn: the last line has not ended
}

func (f *frame) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	if !f.opened {
		f.opened = true
		if _, err := fmt.Fprintln(f.out, strings.Repeat("-", 29), "REMOTE BUILD OUTPUT", strings.Repeat("-", 30)); err != nil {
			return 0, err
		}
	}
	f.torn = p[len(p)-1] != '\n'
	return f.out.Write(p)
}

func (f *frame) close() error {
	if !f.opened {
		return nil
	}
	rule := strings.Repeat("-", 80)
	if f.torn {
		rule = "\n" + rule
	}
	_, err := fmt.Fprintln(f.out, rule)
	return err
}
