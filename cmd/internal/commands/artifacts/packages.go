package artifacts

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var packageKind = shape.Kind{
	Service: repository.Service, Type: "Package", Template: repository.Template + "/packages/{package}",
	Parts: []shape.Part{shape.Flagged("repository", "The repository's id or whole name", "artifacts/repository"), repository.Parts[0]},
}

var packages = &cli.Command{Name: "packages", Summary: "Work with a repository's packages", Commands: []*cli.Command{{
	Name:     "list",
	Summary:  "List packages",
	Examples: []string{"gcops artifacts packages list --repository=libraries --location=us-east1"},
	Format:   "table(name:label=PACKAGE, createTime.date(tz=LOCAL), updateTime.date(tz=LOCAL), annotations)",
	Action: packageKind.ListEdited(func(row resource.Resource) resource.Resource {
		return row.WithText("name", strings.NewReplacer("%2F", "/", "%2B", "+", "%5E", "^").Replace(resource.Name(row.Text("name")).ID()))
	}),
}}}
