package sdk

import (
	"errors"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	properties "github.com/gcops/gcops/cmd/internal/commands/config"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

type info struct {
	Basic struct {
		Gcops   string `json:"gcops"`
		Version string `json:"version"`
	} `json:"basic"`
	Config struct {
		Account *string `json:"account"`
		Name    string  `json:"active_config_name"`
		Paths   struct {
			Dir string `json:"global_config_dir"`
		} `json:"paths"`
		Project *string `json:"project"`
	} `json:"config"`
}

// lacking are gcloud's other fields. A script that read one would go on with an empty value.
const lacking = "installation sdk_root active_config_path properties universe_domain architecture operating_system python_ locale site_packages ca_certs env_proxy logs tools"

// Info is what terraform-google-modules/gcloud runs when it has no other command.
var Info = &cli.Command{
	Name:     "info",
	Summary:  "Print the version, the account and the project",
	Examples: []string{"gcops info", "gcops info --format='value(config.project)'"},
	Format: `value[separator="` + "\n" + `"](format("Google Cloud SDK [{0}]", basic.version), format("gcops [{0}]", basic.gcops),
		format("User Config Directory: [{0}]", config.paths.global_config_dir), format("Active Configuration Name: [{0}]", config.active_config_name),
		format("Account: [{0}]", config.account), format("Project: [{0}]", config.project))`,
	Action: cli.Action{ReadOnly: true, Display: refuseLacking, Run: func(c *cli.Call) error {
		var found info
		found.Basic.Gcops, found.Basic.Version = Release(), Matched
		found.Config.Name, found.Config.Paths.Dir = c.Config.Name, c.Config.GcloudDir
		account, accountErr := properties.ValueOf(c, config.Account)
		project, projectErr := properties.ValueOf(c, config.Project)
		found.Config.Account, found.Config.Project = nullIfEmpty(account), nullIfEmpty(project)
		encoded, err := resource.From(found)
		if err := errors.Join(accountErr, projectErr, err); err != nil {
			return err
		}
		return c.PrintOne(encoded)
	}},
}

func refuseLacking(_ *cli.Call, options *output.Options) error {
	for field := range strings.FieldsSeq(lacking) {
		if strings.Contains(options.Format, field) {
			return cli.Unsupportedf("gcops's info has no field with %q in its name; `gcops info --format=yaml` shows those that it has", field)
		}
	}
	return nil
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
