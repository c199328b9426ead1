package target

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// Delete is the shape of a command that asks, and then deletes each named resource.
func (k Kind) Delete() cli.Action {
	return k.DeleteWith(func(c *cli.Call, ref resource.Ref) error { return c.Compute.Delete(c, ref) })
}

// DeleteWith is Delete for resources that take more than one plain request to remove.
func (k Kind) DeleteWith(remove func(*cli.Call, resource.Ref) error) cli.Action {
	return k.Many(func(c *cli.Call, refs []resource.Ref) error {
		if err := c.Confirm(deletionQuestion(refs), k.Unattended); err != nil {
			return err
		}
		return DeleteAll(c, refs, remove)
	})
}

// ConfirmDeletion names what will go, followed by any notes, and asks. With no one to answer, it goes ahead.
func ConfirmDeletion(c *cli.Call, refs []resource.Ref, notes ...string) error {
	return c.Confirm(deletionQuestion(refs, notes...), cli.GoAhead)
}

func deletionQuestion(refs []resource.Ref, notes ...string) string {
	lines := []string{"This will delete:"}
	for _, ref := range refs {
		lines = append(lines, fmt.Sprint(" - ", ref))
	}
	return strings.Join(append(lines, notes...), "\n")
}

// DeleteAll removes resources concurrently and reports each. Its result is the empty list.
func DeleteAll(c *cli.Call, refs []resource.Ref, remove func(*cli.Call, resource.Ref) error) error {
	return changeAll(c, "Deleted", refs, remove)
}
