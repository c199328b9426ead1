package config

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

const endpointSection = "api_endpoint_overrides"

// Endpoint is the property that sends an API's requests elsewhere. The API is named as gcloud names it.
func Endpoint(api string) Property { return Property(endpointSection + "/" + api) }

// Endpoints are the endpoint properties that any layer mentions.
func (c *Config) Endpoints() []Property {
	found := slices.Concat(slices.Collect(maps.Keys(c.gcloud)), slices.Collect(maps.Keys(c.Stored.Configurations[c.Name])))
	for _, variable := range c.Env.Vars {
		name, _, _ := strings.Cut(variable, "=")
		if api, ok := strings.CutPrefix(name, Endpoint("").Variable()); ok {
			found = append(found, Endpoint(strings.ToLower(api)))
		} else if api, ok := providerAPI(name); ok {
			found = append(found, Endpoint(api))
		}
	}
	found = slices.DeleteFunc(found, func(p Property) bool { return !p.isEndpoint() })
	slices.Sort(found)
	return slices.Compact(found)
}

func (p Property) isEndpoint() bool { return strings.HasPrefix(string(p), endpointSection+"/") }

// providerEndpoint finds the Terraform provider's variable for an endpoint.
func (c *Config) providerEndpoint(property Property) Setting {
	for _, variable := range c.Env.Vars {
		name, _, _ := strings.Cut(variable, "=")
		if api, ok := providerAPI(name); ok && (Endpoint(api) == property || Endpoint("cloud"+api) == property || Endpoint(strings.TrimPrefix(api, "cloud")) == property) {
			if value := c.Env.Get(name); value != "" {
				return Setting{Value: value, Source: name}
			}
		}
	}
	return Setting{}
}

// providerAPI reads GOOGLE_SECRET_MANAGER_CUSTOM_ENDPOINT as secretmanager. Apart from a leading "cloud",
// the provider and gcloud then differ on only a few names.
func providerAPI(variable string) (api string, ok bool) {
	api, starts := strings.CutPrefix(variable, "GOOGLE_")
	api, ends := strings.CutSuffix(api, "_CUSTOM_ENDPOINT")
	if !starts || !ends {
		return "", false
	}
	switch api {
	case "FILESTORE":
		return "file", true
	case "VERTEX_AI":
		return "aiplatform", true
	}
	return strings.ToLower(strings.ReplaceAll(api, "_", "")), true
}

// CheckURL refuses a value that is no base URL. It quotes none of it, since a URL may hold a password.
func (s Setting) CheckURL() error {
	address, err := url.Parse(s.Value)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" ||
		address.User != nil || strings.ContainsAny(s.Value, "?#") {
		return fmt.Errorf("%s must be a plain http or https URL, such as https://compute.googleapis.com/compute/v1/", s.Source)
	}
	return nil
}
