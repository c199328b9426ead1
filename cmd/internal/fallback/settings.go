package fallback

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/auth"
	"github.com/gcops/gcops/ops/config"
)

// tokenLife is the least that a token must have left, since gcloud cannot renew it.
const tokenLife = 45 * time.Minute

// signIn are the flags whose work is done once gcops has the token. gcloud would impersonate a second time.
var (
	signIn   = []string{"--account", "--access-token-file", "--impersonate-service-account"}
	defaults = []string{"--project", "--billing-project", "--configuration"}
)

// local are the lines that set gcloud up or explain it. They must work before there are credentials.
var local = []string{"auth login", "auth application-default login", "components", "config configurations", "config set", "config unset", "help", "init", "topic"}

// settle gives the variables that make gcloud act as gcops would, and the words that are left for it.
func settle(ctx context.Context, root *cli.Command, process cli.Process, words []string) (settings, left []string, err error) {
	end := len(words)
	if i := slices.Index(words, "--"); i >= 0 {
		end = i
	}
	line := strings.Join(words, " ") + " "
	if slices.Contains(words[:end], "--help") || slices.ContainsFunc(local, func(start string) bool { return strings.HasPrefix(line, start+" ") }) {
		return nil, words, nil
	}
	var flags []string
	for i := 0; i < end; i++ {
		name, _, hasValue := strings.Cut(words[i], "=")
		flag := words[i : i+1]
		if slices.Contains(slices.Concat(signIn, defaults), name) {
			if !hasValue && i+1 < end {
				flag, i = words[i:i+2], i+1
			}
			flags = append(flags, flag...)
		}
		if name == "--flags-file" {
			return nil, nil, process.Fail("gcops", cli.Unsupportedf("--flags-file may name another account, so this line does not go to %s; write the flags out", Variable))
		}
		if !slices.Contains(signIn, name) {
			left = append(left, flag...)
		}
	}
	// This stands beside the other commands, so that the flags, the properties and the errors are the usual ones.
	tree := *root
	tree.Commands = append(slices.Clone(root.Commands), &cli.Command{Name: "fallback", Action: cli.Action{ReadOnly: true, Run: func(c *cli.Call) (err error) {
		settings, err = settingsOf(c)
		return err
	}}})
	err = cli.Run(ctx, &tree, process, append([]string{"fallback"}, flags...))
	return settings, append(left, words[end:]...), err
}

// settingsOf sets the empty values too, which hide those in gcloud's own configuration.
func settingsOf(c *cli.Call) ([]string, error) {
	token, err := c.Identity.LastingToken(c, tokenLife)
	if err != nil {
		return nil, err
	}
	values := config.Values{config.Region: "", config.Zone: ""}
	for _, property := range c.Properties() {
		if section, _ := property.Split(); section != "auth" && c.Config.Get(property) != "" {
			values[property] = c.Config.Get(property)
		}
	}
	// A line may need neither of these, and gcloud will say if it does.
	values[config.Project], _ = c.Project(c)
	values[config.Account], _ = c.Identity.Account(c)
	values[config.AccessToken] = token.AccessToken
	values[config.AccessTokenFile], values[config.CredentialFile], values[config.Impersonate] = "", "", ""

	var settings []string
	for property, value := range values {
		settings = append(settings, property.Variable()+"="+value)
	}
	return settings, auth.CheckStored(c.Config) // gcloud may use any of them
}
