package images

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// AnalysisService is Artifact Analysis, which knows how an image was built.
var AnalysisService = &service.Service{Name: "containeranalysis", Path: "v1"}

// Provenance is what is on record of a version.
type Provenance struct {
	Level *int     // of SLSA's build track; nil where it is not known
	SBOMs []string // where its bills of materials are
}

// ProvenanceOf is empty where the API is off, or closed to the caller.
func ProvenanceOf(ctx context.Context, analysis *service.Client, version Artifact) (Provenance, error) {
	project, address := version.Repository.In("projects"), version.String()
	if host := version.Repository.ID(); strings.HasSuffix(host, "gcr.io") { // such a repository is scanned under its old address
		address = fmt.Sprintf("%s/%s/%s@%s", host, strings.ReplaceAll(project, ":", "/"), version.Package, version.Digest)
	}
	filter := fmt.Sprintf(`(kind="BUILD" OR kind="SBOM_REFERENCE") AND (resourceUrl=%q OR resourceUrl=%q)`, "https://"+address, address)
	records, err := resource.Collect(analysis.Items(ctx, "occurrences", analysis.Listing(resource.Join("projects", project, "occurrences"), 0).With("filter", filter)))
	if rest.IsStatus(err, http.StatusForbidden) {
		return Provenance{}, nil
	}
	all := resource.List(records...)
	return Provenance{Level: buildLevel(records), SBOMs: all.Texts("#.sbomReference.payload.predicate.location")}, err
}

const googleBuilder = "https://cloudbuild.googleapis.com/GoogleHostedWorker"

func buildLevel(records []resource.Resource) *int {
	if slices.ContainsFunc(records, func(r resource.Resource) bool {
		return r.Text("build.inTotoSlsaProvenanceV1.predicate.runDetails.builder.id") == googleBuilder
	}) {
		return new(3)
	}
	i := slices.IndexFunc(records, func(r resource.Resource) bool { return r.Get("build.intotoStatement").Exists() })
	if i < 0 {
		return nil
	}
	statement := records[i].Part("build.intotoStatement.slsaProvenance")
	var major, minor int
	_, _ = fmt.Sscanf(statement.Text("builder.id"), googleBuilder+"@v%d.%d", &major, &minor) // another builder's stay 0
	switch {
	case !statement.Get("recipe.arguments.steps").Exists():
		return new(0)
	case !records[i].Get(`envelope.signatures.#(keyid%"projects/verified-builder/*/cryptoKeys/builtByGCB/*")`).Exists():
		return new(1)
	case major == 0 && minor < 3:
		return new(2)
	default:
		return new(3)
	}
}
