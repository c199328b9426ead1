package terraform

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/terraform/adopt"
	"github.com/gcops/gcops/cmd/internal/terraform/check"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

var unsureFlag = cli.Bool("unsure", "Also adopt the provisioners with a call of which check cannot tell")

func adoptCommand(validate check.Validator) *cli.Command {
	return &cli.Command{
		Name:    "adopt",
		Summary: "Make gcops the interpreter of each provisioner whose gcloud calls it runs",
		Details: `Adds an interpreter line to the provisioners in and below DIR, and the module block that they refer to. It changes
nothing else, and can be repeated. --dry-run prints the changes as a diff.`,
		Examples: []string{"gcops terraform adopt --dry-run", "gcops terraform adopt"},
		Flags:    cli.Flags{unsureFlag},
		Action: cli.Action{Args: dirArg, Run: func(c *cli.Call) error {
			tree, err := configuration.Load(dirOf(c))
			if err != nil {
				return err
			}
			plan, err := adopt.Make(tree, adopt.Options{Dir: dirOf(c), Validate: validate, Unsure: unsureFlag.Get(c)})
			if err != nil {
				return err
			}
			if err := carryOut(c, plan); err != nil {
				return err
			}
			tell(c, tree, plan)
			return nil
		}},
	}
}

func carryOut(c *cli.Call, plan *adopt.Plan) error {
	if !c.DryRun() {
		return plan.Apply()
	}
	for _, file := range plan.Files {
		if _, err := c.Stdout.Write(file.Diff()); err != nil {
			return err
		}
	}
	return nil
}

func tell(c *cli.Call, tree *configuration.Tree, plan *adopt.Plan) {
	for _, gap := range tree.Gaps {
		c.Status("%s: not read: %s", gap.Place, gap.Reason)
	}
	for _, outcome := range plan.Outcomes {
		if outcome.Skipped != "" {
			c.Status("%s: skipped: %s", outcome.Place, outcome.Skipped)
		} else if !c.DryRun() {
			c.Status("%s: adopted", outcome.Place)
		}
	}
	if len(plan.Files) == 0 {
		c.Status("There is nothing to change.")
	} else if !c.DryRun() {
		c.Status("Run `terraform init`, so that Terraform finds the module.")
	}
}
