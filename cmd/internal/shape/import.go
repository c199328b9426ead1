package shape

import (
	"cmp"
	"fmt"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
)

var sourceFlag = cli.Name("source", "FILE", "YAML or JSON file that describes it (default stdin)")

// Import is the shape of a command that makes the named resource what a file says, and creates it if need be.
// idParameter is the query parameter by which the API's create method takes the id.
func (k Kind) Import(idParameter string) cli.Action {
	return k.One(func(c *cli.Call, name resource.Name) error {
		wanted, err := c.ReadDocument(cmp.Or(sourceFlag.Get(c), "-"))
		if err != nil {
			return err
		}
		if named := resource.Name(wanted.Text("name")); named.ID() != name.ID() {
			return fmt.Errorf("the file's name is %q and the command's is %q; make them the same", named, name.ID())
		}
		answer, err := k.Make(c, "Imported", name, k.Client(c, name).Put(name, idParameter, wanted))
		if err != nil {
			return err
		}
		return c.PrintOne(k.Result(c, answer))
	}).With(cli.One("NAME"), sourceFlag, AsyncFlag)
}

// Result is the resource in what Make returned or, under --async, the operation.
func (k Kind) Result(c *cli.Call, answer resource.Resource) resource.Resource {
	if !k.Lasting || AsyncFlag.Get(c) {
		return answer
	}
	return operation.Result(answer)
}
