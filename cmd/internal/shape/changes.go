package shape

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// AsyncFlag makes a change return once it has started.
var AsyncFlag = cli.Bool("async", "Return once the change has started")

// PrintNothing prints the result of a command that has none, which in gcloud is the empty list.
func PrintNothing(c *cli.Call) error {
	_, err := c.PrintList(resource.Each())
	return err
}

// ConfirmDeletion names what will go, followed by any notes, and asks. With no one to answer, it goes ahead.
func ConfirmDeletion[T resource.Ref | resource.Name](c *cli.Call, doomed []T, notes ...string) error {
	return c.Confirm(deletionQuestion(doomed, notes...), cli.GoAhead)
}

func deletionQuestion[T resource.Ref | resource.Name](doomed []T, notes ...string) string {
	lines := []string{"This will delete:"}
	for _, each := range doomed {
		lines = append(lines, fmt.Sprintf(" - %v", each))
	}
	return strings.Join(append(lines, notes...), "\n")
}
