// Package members supplies list-instances, which stands in two command groups.
package members

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var regexpFlag = cli.String("regexp", "PATTERN", "Have the server list only instances that match as a whole").Alias("r")

// List is the action that lists the instances in a group of that kind.
func List(kind shape.ComputeKind) cli.Action {
	return kind.Rows(func(c *cli.Call, group resource.Ref) resource.Stream {
		return c.Compute.Members(c, group, compute.MemberQuery{Pattern: regexpFlag.Get(c), PageSize: c.PageSize()})
	}).With(cli.One("NAME"), regexpFlag)
}
