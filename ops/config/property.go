// Package config finds properties, such as the project and the endpoints, and keeps gcops's own store.
package config

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Property is a gcloud property, spelled SECTION/NAME.
type Property string

// The properties that gcops reads.
const (
	Project           Property = "core/project"
	Account           Property = "core/account"
	DisablePrompts    Property = "core/disable_prompts"
	DefaultFormat     Property = "core/default_format"
	LogHTTP           Property = "core/log_http"
	UserOutputEnabled Property = "core/user_output_enabled"
	Verbosity         Property = "core/verbosity"
	Region            Property = "compute/region"
	Zone              Property = "compute/zone"
	CheckMetadata     Property = "core/check_gce_metadata"
	QuotaProject      Property = "billing/quota_project"

	AccessToken     Property = "auth/access_token"
	AccessTokenFile Property = "auth/access_token_file"
	CredentialFile  Property = "auth/credential_file_override"
	Impersonate     Property = "auth/impersonate_service_account"
	TokenHost       Property = "auth/token_host"

	UniverseDomain Property = "core/universe_domain"
)

// Properties are those that can be stored and shown. Those from component_manager on steer only gcloud's
// own upkeep, of which gcops has none; a script's preamble may set them all the same.
var Properties = []Property{
	Project, Account, DisablePrompts, DefaultFormat, LogHTTP, UserOutputEnabled, Verbosity, Region, Zone, CheckMetadata, QuotaProject,
	AccessTokenFile, CredentialFile, Impersonate, TokenHost, UniverseDomain,
	CACertsFile, ProxyType, ProxyAddress, ProxyPort, ProxyUsername, ProxyPassword,
	"container/cluster", "container/use_application_default_credentials", "container/use_client_certificate",
	"component_manager/disable_update_check", "core/disable_color", "core/disable_file_logging", "core/disable_usage_reporting",
	"metrics/environment", "survey/disable_prompts",
}

// ParseProperty reads [SECTION/]NAME, and tells whether it is one of Properties or an endpoint.
func ParseProperty(text string) (property Property, known bool) {
	if property = Property(text); !strings.Contains(text, "/") {
		property = "core/" + property
	}
	return property, slices.Contains(Properties, property) || property.isEndpoint()
}

// Split is the property's section and name.
func (p Property) Split() (section, name string) {
	section, name, _ = strings.Cut(string(p), "/")
	return section, name
}

// Check refuses a value that would break every later command.
func (p Property) Check(value string) (err error) {
	setting := Setting{value, string(p)}
	switch section, name := p.Split(); {
	case value == "":
		err = fmt.Errorf("the value for %s is empty; check for an unset variable, or unset the property instead", p)
	case p == Project && !regexp.MustCompile(`^([-a-z0-9.]+:)?[a-z0-9]([-a-z0-9]*[a-z0-9])?$`).MatchString(value):
		err = fmt.Errorf("%q is not a project ID, which has lower-case letters, digits and hyphens", value)
	case p == LogHTTP, p == UserOutputEnabled, p == CheckMetadata, strings.HasPrefix(name, "disable_"), strings.HasPrefix(name, "use_"):
		_, err = setting.bool(false)
	case p == TokenHost, section == endpointSection:
		err = setting.CheckURL()
	}
	return err
}

// Variable is the environment variable that sets the property for gcloud.
func (p Property) Variable() string {
	return "CLOUDSDK_" + strings.ToUpper(strings.ReplaceAll(string(p), "/", "_"))
}

// flag is the global flag that sets the property.
func (p Property) flag() string {
	switch p {
	case QuotaProject:
		return "--billing-project"
	case DisablePrompts:
		return "--quiet"
	default:
		return "--" + strings.ReplaceAll(path.Base(string(p)), "_", "-")
	}
}

// providerVariables are the Terraform Google provider's names for the property, strongest first.
func (p Property) providerVariables() []string {
	switch p {
	case Project:
		return []string{"GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT"}
	case Region:
		return []string{"GOOGLE_REGION", "GCLOUD_REGION"}
	case Zone:
		return []string{"GOOGLE_ZONE", "GCLOUD_ZONE"}
	case QuotaProject:
		return []string{"GOOGLE_BILLING_PROJECT"}
	case AccessToken:
		return []string{"GOOGLE_OAUTH_ACCESS_TOKEN"}
	case Impersonate:
		return []string{"GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"}
	case UniverseDomain:
		return []string{"GOOGLE_CLOUD_UNIVERSE_DOMAIN"}
	default:
		return nil
	}
}
