package service

import (
	"fmt"
	"strings"

	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

const universe = "googleapis.com"

// locate finds where an API is served: the root of its host, and the base of its resources. Both end in a slash.
func (s *Service) locate(settings *config.Config, region string) (root, endpoint string, err error) {
	if region != "" && strings.Trim(region, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		return "", "", fmt.Errorf("%q is no region; a region looks like us-central1", region)
	}
	property := config.Endpoint(s.Name)
	override := settings.Lookup(property)
	if override.Value == "" {
		root, err = s.googleRoot(settings, region)
		return root, s.below(root), err
	}
	// The provider's variables may leave a place for the region.
	override.Value = strings.NewReplacer("{{location}}", region, "{{region}}", region).Replace(override.Value)
	if err := override.CheckURL(); err != nil {
		return "", "", err
	}
	given := strings.TrimSuffix(override.Value, "/") + "/"
	fromProvider := override.Source == settings.In(config.Provider, property).Source
	if region != "" && !fromProvider && strings.HasPrefix(s.RegionalHost, "%s-") { // gcloud prefixes even an override
		given = strings.Replace(given, "://", "://"+region+"-", 1)
	}
	if root = s.withoutPath(given); s.OverrideHasPath && (!fromProvider || root == given) {
		return root, given, nil
	}
	return root, s.below(root), nil
}

func (s *Service) googleRoot(settings *config.Config, region string) (string, error) {
	if domain := settings.Lookup(config.UniverseDomain); domain.Value != "" && domain.Value != universe {
		return "", fmt.Errorf("%s is %s, and gcops knows only the hosts of %s; name this API's endpoint in %s",
			domain.Source, domain.Value, universe, config.Endpoint(s.Name).Variable())
	}
	host := s.host()
	if region != "" && s.RegionalHost != "" {
		host = fmt.Sprintf(s.RegionalHost, region)
	}
	return "https://" + host + "." + universe + "/", nil
}

func (s *Service) below(root string) string {
	if s.Path == "" {
		return root
	}
	return root + s.Path + "/"
}

// withoutPath takes the API's path, in whichever version, off the end of a base URL.
func (s *Service) withoutPath(base string) string {
	rest := strings.TrimSuffix(base, "/")
	version := lastSegment(rest)
	if strings.Count(rest, "/") < 3 || !resource.IsVersion(version) {
		return base
	}
	beforeVersion := strings.TrimSuffix(s.Path, lastSegment(s.Path))
	return strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(rest, version), "/"+beforeVersion), "/") + "/"
}

func lastSegment(path string) string { return resource.Name(path).ID() }

// OverriddenRoot is the URL that an endpoint property gives, without its version, or "" if it gives none.
func OverriddenRoot(settings *config.Config, property config.Property) string {
	override := settings.Lookup(property)
	if override.CheckURL() != nil {
		return ""
	}
	return new(Service).withoutPath(strings.TrimSuffix(override.Value, "/") + "/")
}
