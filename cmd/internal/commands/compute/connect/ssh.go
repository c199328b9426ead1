package connect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/ssh"
)

var (
	commandFlag   = cli.String("command", "COMMAND", "Run this, and exit with its status")
	containerFlag = cli.Value("container", "NAME", "Enter this Docker container on the instance", parseContainer)
	sshFlags      = repeated("ssh-flag", "Flags for OpenSSH, in which %USER%, %INSTANCE% and %INTERNAL% are filled in")
)

// SSH is `gcops compute ssh`.
var SSH = &cli.Command{
	Name:    "ssh",
	Summary: "Run a command on an instance, or log in to it",
	Details: `Makes a key if there is none, and adds it to the metadata or to OS Login. A command needs no ssh program. A session
at a terminal, and ssh's own flags, use the machine's OpenSSH. --dry-run prints the ssh command line.`,
	Examples: []string{
		"gcops compute ssh web-1 --zone=us-central1-a --command=uptime --dry-run",
		"gcops compute ssh deploy@web-2 --zone=us-central1-a --tunnel-through-iap --dry-run -- -N -L 8080:localhost:80",
	},
	Flags: cli.Flags{commandFlag, containerFlag, sshFlags, loginFlags},
	Action: cli.Action{
		Args: cli.Args{Usage: "[USER@]INSTANCE", Min: 1, Max: 1, Rest: "SSH_ARGS"},
		Check: func(c *cli.Call) error {
			_, err := parseRemote(c.Args[0])
			return errors.Join(err, checkLogin(c))
		},
		Run: runSSH,
	},
}

func runSSH(c *cli.Call) error {
	to, _ := parseRemote(c.Args[0])
	a, err := findAccess(c, to, 0)
	if err != nil {
		return err
	}
	command, trailing := remoteCommand(c), c.Rest
	if command != "" {
		trailing = slices.Concat(c.Rest, []string{"--"}, strings.Split(command, " "))
	}
	terminal := commandFlag.Get(c) == ""
	w := work{route: slices.Concat(a.fillIn(c, a.User), c.Rest)}
	switch {
	case len(sshFlags.Get(c)) > 0, len(c.Rest) > 0 && (command != "" || strings.HasPrefix(c.Rest[0], "-")):
		w.needsOpenSSH = "a flag for ssh"
	case terminal && c.TypedIn():
		w.needsOpenSSH = "a session at a terminal"
	}
	w.words = func(programs ssh.OpenSSH) []string {
		return programs.Session(terminal, a.fillIn(c, programs.User), trailing)
	}
	w.own = func(client *ssh.Client) error {
		return outcome(client.Run(c, command+strings.Join(c.Rest, " "), streams(c)))
	}
	return a.enter(c, w)
}

// parseContainer takes only what the remote shell reads as one word.
func parseContainer(text string) (string, error) {
	if text == "" || text[0] == '-' || strings.Trim(text, alphanumerics+"._-") != "" {
		return "", fmt.Errorf("%q is not the name of a container", text)
	}
	return text, nil
}

func remoteCommand(c *cli.Call) string {
	switch container, command := containerFlag.Get(c), commandFlag.Get(c); {
	case container == "":
		return command
	case command == "":
		return "sudo docker exec -it " + container + " /bin/sh"
	default:
		return "sudo docker exec -i " + container + " " + command
	}
}

// fillIn gives the words of --ssh-flag, with their placeholders replaced.
func (a *access) fillIn(c *cli.Call, user string) (words []string) {
	address := a.Host
	if a.relay != nil {
		address = a.guest.InternalIP()
	}
	placeholders := strings.NewReplacer("%USER%", user, "%INSTANCE%", address, "%INTERNAL%", a.guest.InternalIP())
	for _, word := range sshFlags.Get(c) {
		words = append(words, placeholders.Replace(word))
	}
	return words
}
