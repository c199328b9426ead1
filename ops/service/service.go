// Package service describes an API as data, and gives every API so described the same client:
// endpoints, names, paging, waiting, and changes that survive conflicts and lost answers.
package service

import (
	"cmp"
	"net/http"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service/schema"
)

// Service is one version of one API. A standard one needs only Name and Path.
type Service struct {
	Name string // as in CLOUDSDK_API_ENDPOINT_OVERRIDES_NAME
	Path string // between the host and a resource's name, ending in the version: v1, or compute/v1

	Host            string                 // before .googleapis.com, where it is not Name
	RegionalHost    string                 // the same for Client.In, with %s for the region: %s-run, or secretmanager.%s.rep
	OverrideHasPath bool                   // gcloud's override replaces Path too, as for the oldest APIs
	Header          http.Header            // sent with every request
	PageSize        string                 // the parameter's name, where it is not pageSize
	Operations      *operation.Dialect     // where it is not the standard one
	Busy            func(*rest.Error) bool // knows the answers that mean: another change is running, so wait
}

func (s *Service) host() string { return cmp.Or(s.Host, s.Name) }

// Type is one of the types in the API's discovery document, such as Secret.
func (s *Service) Type(name string) schema.Type {
	return schema.Type{Document: s.host() + "." + lastSegment(s.Path), Name: name}
}
