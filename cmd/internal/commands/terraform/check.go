package terraform

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/terraform/check"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
	"github.com/gcops/gcops/ops/resource"
)

var wordsFlag = cli.Value("words", "JSON_ARRAY", "Check this one command, as the module takes it, in place of Terraform files", parseWords)

func parseWords(text string) (words []string, err error) {
	if json.Unmarshal([]byte(text), &words) != nil || len(words) == 0 {
		return nil, errors.New(`give an array of strings, as in ["compute", "instances", "list"]`)
	}
	return words, nil
}

func checkCommand(validate check.Validator) *cli.Command {
	return &cli.Command{
		Name:    "check",
		Summary: "Tell which gcloud calls of a Terraform configuration gcops would run",
		Details: `Reads the Terraform files in and below DIR, their downloaded modules and the scripts that they name. It needs no
credentials or network, and exits 1 if a call would be refused.`,
		Examples: []string{"gcops check", "gcops check . --format=json"},
		Flags:    cli.Flags{wordsFlag},
		Action: cli.Action{Args: dirArg, ReadOnly: true, Run: func(c *cli.Call) error {
			report, err := reportOf(c, validate)
			if err != nil {
				return err
			}
			if err := printReport(c, report); err != nil {
				return err
			}
			if refused := report.Count(check.Refused); refused > 0 {
				return fmt.Errorf("gcops would refuse %d of %d calls", refused, len(report.Calls))
			}
			return nil
		}},
	}
}

func reportOf(c *cli.Call, validate check.Validator) (*check.Report, error) {
	if words, given := wordsFlag.Lookup(c); given {
		return validate.Sites(configuration.LineSite("--words", dirOf(c), words)), nil
	}
	tree, err := configuration.Load(dirOf(c))
	if err != nil {
		return nil, err
	}
	return validate.Tree(tree), nil
}

func printReport(c *cli.Call, report *check.Report) error {
	if !c.HasFormat() {
		return report.Print(c.Output())
	}
	encoded, err := resource.From(report)
	if err != nil {
		return err
	}
	return c.PrintOne(encoded)
}
