package backendservices

import (
	"cmp"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

var getHealth = &cli.Command{
	Name:     "get-health",
	Summary:  "Show the health of each backend",
	Examples: []string{"gcops compute backend-services get-health web --global"},
	Action:   listingHealth(),
}

func listingHealth() cli.Action {
	action := kinds.BackendService.Rows(health)
	action.Display = func(_ *cli.Call, options *output.Options) error {
		if options.URI {
			options.URI, options.Format = false, `value[delimiter="\n"](status.healthStatus[].instance)`
		}
		return nil
	}
	return action
}

// health asks about all groups at once.
func health(c *cli.Call, ref resource.Ref) resource.Stream {
	service, err := c.Compute.Get(c, ref)
	if err != nil {
		return resource.Failed(err)
	}
	rows, err := cli.Each(service.Texts("backends.#.group"), func(group string) (resource.Resource, error) {
		request := c.Compute.Write(http.MethodPost, ref.Path("getHealth"), resource.Empty.WithText("group", group))
		request.Effect = rest.Reads
		status, err := c.API.Do(c, request)
		return resource.Empty.WithText("backend", group).With("status", cmp.Or(status, resource.Empty)), err
	})
	if err != nil {
		return resource.Failed(err)
	}
	return resource.Each(rows...)
}
