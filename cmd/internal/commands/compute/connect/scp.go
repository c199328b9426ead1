package connect

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/ssh"
)

var (
	portFlag     = cli.Value("port", "PORT", "The port of the instance's SSH server", parsePort)
	recurseFlag  = cli.Bool("recurse", "Copy directories, with all that they hold")
	compressFlag = cli.Bool("compress", "Compress the data on its way")
	scpFlags     = repeated("scp-flag", "Flags for OpenSSH's scp")
)

// SCP is `gcops compute scp`.
var SCP = &cli.Command{
	Name:    "scp",
	Summary: "Copy files to or from an instance",
	Details: `Logs in as ` + "`compute ssh`" + ` does. It needs no scp program, except for --compress and --scp-flag.
--dry-run prints the scp command line.`,
	Examples: []string{"gcops compute scp --recurse web-1:/var/log/app ./logs --zone=us-central1-a --dry-run"},
	Flags:    cli.Flags{recurseFlag, portFlag, compressFlag, scpFlags, loginFlags},
	Action: cli.Action{
		Args: cli.Args{Usage: "[[USER@]INSTANCE:]SOURCE... [[USER@]INSTANCE:]DESTINATION", Min: 2, Max: cli.OneOrMore("").Max},
		Check: func(c *cli.Call) error {
			_, _, err := parseTransfer(c)
			return errors.Join(err, checkLogin(c))
		},
		Run: runSCP,
	},
}

func runSCP(c *cli.Call) error {
	with, transfer, _ := parseTransfer(c)
	for _, source := range transfer.Sources {
		if _, err := os.Stat(c.Env.Path(source)); err != nil && transfer.Upload && !c.DryRun() {
			return err
		}
	}
	a, err := findAccess(c, with, portFlag.Get(c))
	if err != nil {
		return err
	}
	flags := scpFlags.Get(c)
	if compressFlag.Get(c) {
		flags = append([]string{"-C"}, flags...)
	}
	w := work{
		copies: true,
		words:  func(programs ssh.OpenSSH) []string { return programs.Transfer(transfer, flags) },
		own:    func(client *ssh.Client) error { return client.Copy(c, c.Env, transfer) },
	}
	if len(flags) > 0 {
		w.needsOpenSSH = "--compress or --scp-flag"
	}
	return a.enter(c, w)
}

func parseTransfer(c *cli.Call) (with remote, transfer ssh.Transfer, err error) {
	last := len(c.Args) - 1
	machine, destination := splitOperand(c.Args[last])
	transfer = ssh.Transfer{Destination: destination, Upload: machine != "", Recursive: recurseFlag.Get(c)}
	for i, operand := range c.Args[:last] {
		owner, source := splitOperand(operand)
		if i == 0 && !transfer.Upload {
			machine = owner
		}
		if transfer.Upload && owner != "" || !transfer.Upload && (owner == "" || owner != machine) {
			return with, transfer, fmt.Errorf("%s: copy either local files to one INSTANCE:PATH, or one instance's files to a local path", operand)
		}
		transfer.Sources = append(transfer.Sources, source)
	}
	if slices.Contains(c.Args, "") {
		return with, transfer, errors.New("a path is empty; check for an unset variable")
	}
	with, err = parseRemote(machine)
	return with, transfer, err
}

// splitOperand takes a colon as part of a local path if a slash, a leading dot or a drive's letter comes before it.
func splitOperand(operand string) (machine, path string) {
	machine, path, found := strings.Cut(operand, ":")
	if !found || machine == "" || machine[0] == '.' || strings.ContainsAny(machine, `/\`) || filepath.VolumeName(operand) != "" {
		return "", operand
	}
	return machine, path
}
