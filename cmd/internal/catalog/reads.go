package catalog

import (
	"cmp"
	"strconv"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
)

func (l *learned) list() cli.Action {
	var link func(resource.Name) string // known once the line is planned
	action := cli.List(func(c *cli.Call) resource.Stream {
		plans, err := l.plan(c, c.Args)
		if err != nil {
			return resource.Failed(err)
		}
		p := plans[0]
		if size := c.PageSize(); size > 0 && l.List.PageSize != "" {
			p.request = p.request.With(l.List.PageSize, strconv.Itoa(size))
		}
		if c.Filter() != "" && l.List.Filter != row.Here {
			p.request = p.request.With("filter", c.Filter())
		}
		if link = p.client.Link; l.List.URI != row.Endpoint {
			link = func(name resource.Name) string { return p.filler.text(l.List.URI, p.filler.value) + string(name) }
		}
		c.PrintAs(p.typed(p.route.Type))
		return p.client.Items(c, p.route.Items, p.request)
	})
	action.Display = func(_ *cli.Call, options *output.Options) error {
		if l.List.Filter == row.Server && options.Filter != "" {
			options.Filter = ""
		} else {
			options.Filter = cmp.Or(options.Filter, l.List.Keep)
		}
		options.Verbatim = l.List.Verbatim
		if l.List.URI != row.SelfLink {
			options.Link = func(name resource.Name) string { return link(name) }
		}
		return nil
	}
	return action.With(l.args())
}

// computeList is for the lists that take Compute's --zones, --regions, --global and names. The route's path ends in the collection.
func (l *learned) computeList() cli.Action {
	kind := shape.ComputeKind{Collection: resource.Collection(resource.Name(l.Routes[0].Path).ID())}
	for _, scope := range l.List.Scopes {
		kind.Scopes = append(kind.Scopes, resource.Scope(scope))
	}
	return kind.List()
}

func (l *learned) policy() *cli.Command {
	dialect := map[string]iam.Dialect{"compute": iam.Compute, "posted": iam.Posted, "posted-queried": iam.PostedQueried, "queried": iam.Queried}[l.Policy.Dialect]
	policy := shape.Policy{Args: l.args(), Masked: l.Policy.Mask != "", Holder: func(c *cli.Call) (iam.Holder, error) {
		args := c.Args
		if l.Action == row.SetPolicy {
			args = args[:len(args)-1] // the policy's file
		}
		plans, err := l.plan(c, args)
		if err != nil {
			return iam.Holder{}, err
		}
		return iam.Of(plans[0].client, plans[0].name, dialect), nil
	}}
	return map[row.Action]func() *cli.Command{
		row.GetPolicy: policy.Get, row.SetPolicy: policy.Set, row.AddBinding: policy.Add, row.RemoveBinding: policy.Remove,
	}[l.Action]()
}
