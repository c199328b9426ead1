package shape

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// ListEdited is List for a command that prints each row as edit leaves it.
func (k Kind) ListEdited(edit func(resource.Resource) resource.Resource) cli.Action {
	return k.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		return Edited(k.rows(c, collection), edit)
	})
}

// Edited passes each row through edit.
func Edited(rows resource.Stream, edit func(resource.Resource) resource.Resource) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for row, err := range rows {
			if err == nil {
				row = edit(row)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

// DescribeEdited is Describe for a command that prints the resource as edit leaves it.
func (k Kind) DescribeEdited(edit func(resource.Resource) resource.Resource) cli.Action {
	return k.DescribeWith(func(c *cli.Call, name resource.Name) (resource.Resource, error) {
		found, err := k.Client(c, name).Get(c, name)
		if err != nil {
			return "", err
		}
		return edit(found), nil
	})
}
