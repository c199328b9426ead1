package auth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

var ignoreUnknownFlag = cli.Bool("ignore-unknown", "Answer nothing for a host or a request that is not known, and succeed")

var gitHelper = &cli.Command{
	Name:     "git-helper",
	Summary:  "Give git a token for Google's repositories, as its credential helper",
	Examples: []string{`printf 'protocol=https\nhost=source.developers.google.com\n' | gcops auth git-helper get`},
	Flags:    cli.Flags{ignoreUnknownFlag},
	Action: cli.Action{Args: cli.One("get|store"), ReadOnly: true, Run: func(c *cli.Call) error {
		if c.Args[0] != "get" && c.Args[0] != "store" {
			return unknownToGitHelper(c, "request", c.Args[0])
		}
		asked, err := c.ReadText("-", host.MiB)
		if err != nil {
			return err
		}
		fields := map[string]string{}
		for line := range strings.Lines(asked) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			fields[name] = value
		}
		within := func(domain string) bool { return strings.HasSuffix("."+fields["host"], "."+domain) }
		switch {
		case fields["protocol"] != "https":
			return fmt.Errorf("a token goes only over https, and git asks for the protocol %q", fields["protocol"])
		case fields["host"] != "source.developers.google.com" && !slices.ContainsFunc([]string{"googlesource.com", "sourcemanager.dev", "developerconnect.dev"}, within):
			return unknownToGitHelper(c, "host", fields["host"])
		case c.Args[0] == "store": // a token is too short-lived to keep
			return nil
		}
		token, err := c.Identity.Token(c)
		if err != nil {
			return err
		}
		user, err := c.Identity.Account(c)
		if err != nil {
			return err
		}
		if within("googlesource.com") || !strings.Contains(user, "@") {
			user = "git-account"
		}
		_, err = fmt.Fprintf(c.Stdout, "username=%s\npassword=%s\n", user, token.AccessToken)
		return err
	}},
}

func unknownToGitHelper(c *cli.Call, what, name string) error {
	if ignoreUnknownFlag.Get(c) {
		return nil
	}
	return fmt.Errorf("the %s %q is not one that this helper answers", what, name)
}
