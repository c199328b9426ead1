package target

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// AsyncFlag asks a command to use StartAll.
var AsyncFlag = cli.Bool("async", "Return once the operations have started")

// StartAll starts one operation for each resource, concurrently, and prints the operations without waiting.
func StartAll(c *cli.Call, refs []resource.Ref, start func(*cli.Call, resource.Ref) (resource.Resource, error)) error {
	operations, err := cli.Each(refs, func(ref resource.Ref) (resource.Resource, error) {
		operation, err := start(c, ref)
		if err == nil {
			c.Changed("Started "+operation.Text("operationType")+" of "+ref.Name, operation.Text("selfLink"))
		}
		return operation, err
	})
	if err != nil || c.DryRun() {
		return err
	}
	c.Status("Follow an operation with `gcops compute operations describe URL`.")
	_, err = c.PrintList(resource.Each(operations...))
	return err
}
