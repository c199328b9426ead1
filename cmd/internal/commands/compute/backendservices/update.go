// Package backendservices declares the commands that change a backend service, and ask after its health.
package backendservices

import (
	"errors"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/cmd/internal/commands/compute/kinds"
	"github.com/gcops/gcops/ops/resource"
)

// Commands join those of `gcops compute backend-services`.
var Commands = []*cli.Command{update, addBackend, updateBackend, removeBackend, getHealth}

var (
	healthCheck = fields.Other{
		Collection: "healthChecks", Scope: resource.Global,
		Region: cli.Name("health-checks-region", "REGION", "Region of the health checks"), Global: cli.Bool("global-health-checks", "The health checks are global, as is the default"),
	}
	cacheModeFlag = cli.Choice("cache-mode", "What Cloud CDN keeps; this turns it on", "CACHE_ALL_STATIC", "USE_ORIGIN_HEADERS", "FORCE_CACHE_ALL")
	iapKeys       = fields.Keys{"enabled": fields.Alone, "disabled": fields.Alone, "oauth2-client-id": cli.Text, "oauth2-client-secret": cli.Text}

	// Each of these is a field and the flag that clears it.
	clearable = []fields.Fields{
		{healthCheck.List("healthChecks", "health-checks", "Its health checks"), fields.Clear("healthChecks", "no-health-checks", "Remove them", "[]")},
		headers("customRequestHeaders", "request"), headers("customResponseHeaders", "response"),
		lifetime("clientTtl", "client-ttl", "How long clients may keep an answer"),
		lifetime("defaultTtl", "default-ttl", "How long the cache keeps an answer that does not say"),
		lifetime("maxTtl", "max-ttl", "How long the cache keeps any answer at most"),
	}
	plain = fields.Fields{
		fields.Description,
		fields.Seconds("timeoutSec", "timeout", "How long a backend may take"),
		fields.Seconds("connectionDraining.drainingTimeoutSec", "connection-draining-timeout", "How long a leaving backend may finish its requests"),
		fields.Text("portName", "port-name", "NAME", "The named port of its instance groups"),
		fields.Word("protocol", "protocol", "What it speaks to backends", "HTTP", "HTTPS", "HTTP2", "H2C", "GRPC", "SSL", "TCP", "UDP", "UNSPECIFIED"),
		fields.Word("sessionAffinity", "session-affinity", "What keeps a client with one backend", "NONE", "CLIENT_IP", "CLIENT_IP_NO_DESTINATION",
			"CLIENT_IP_PORT_PROTO", "CLIENT_IP_PROTO", "GENERATED_COOKIE", "HEADER_FIELD", "HTTP_COOKIE"),
		fields.Word("localityLbPolicy", "locality-lb-policy", "How it picks a backend in a zone", "ROUND_ROBIN", "LEAST_REQUEST", "RING_HASH", "RANDOM",
			"ORIGINAL_DESTINATION", "MAGLEV", "WEIGHTED_MAGLEV", "WEIGHTED_ROUND_ROBIN"),
		fields.Word("compressionMode", "compression-mode", "Whether it compresses answers", "AUTOMATIC", "DISABLED"),
		fields.Switch("logConfig.enable", "enable-logging", "Log its requests"),
		fields.Decimal("logConfig.sampleRate", "logging-sample-rate", "The share of them to log, from 0 to 1"),
		fields.Switch("enableCDN", "enable-cdn", "Cache its answers in Cloud CDN"),
		fields.Of("cdnPolicy.cacheMode", cacheModeFlag, resource.String),
		fields.Of("iap", cli.Value("iap", "enabled|disabled,...", "Identity-Aware Proxy, with oauth2-client-id= and oauth2-client-secret= for a client of your own", parseIAP), fields.AsIs),
	}
	settings = slices.Concat(plain, slices.Concat(clearable...))

	policyFlag     = cli.Value("security-policy", "NAME", "Its Cloud Armor policy; an empty value removes it", parsePolicy)
	edgePolicyFlag = cli.Value("edge-security-policy", "NAME", "Its policy in front of the cache; an empty value removes it", parsePolicy)
	securityPolicy = fields.Other{Collection: "securityPolicies"}
)

func headers(path, side string) fields.Fields {
	return fields.Fields{
		fields.Of(path, fields.Repeated("custom-"+side+"-header", "NAME:VALUE", "A header to add to each "+side+"; together they replace the present ones", cli.Text), fields.Texts),
		fields.Clear(path, "no-custom-"+side+"-headers", "Remove them", "[]"),
	}
}

func lifetime(field, name, usage string) fields.Fields {
	return fields.Fields{fields.Seconds("cdnPolicy."+field, name, usage), fields.Clear("cdnPolicy."+field, "no-"+name, "Remove that", "null")}
}

func parseIAP(text string) (resource.Resource, error) {
	given, err := iapKeys.Parse(text)
	if err != nil || given.Has("enabled") == given.Has("disabled") || given.Has("oauth2-client-id") != given.Has("oauth2-client-secret") {
		// The parser's own message could quote part of the secret.
		return "", cli.Rejected(errors.New("write enabled or disabled, and then both or neither of oauth2-client-id=ID and oauth2-client-secret=SECRET"))
	}
	body := resource.Empty.With("enabled", resource.Scalar(given.Has("enabled")))
	return given.Onto(body, map[string]string{"oauth2-client-id": "oauth2ClientId", "oauth2-client-secret": "oauth2ClientSecret"}), nil
}

func parsePolicy(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	return securityPolicy.Parse(text)
}

func updateFlags() cli.Flags {
	flags := cli.Flags{policyFlag, edgePolicyFlag, plain.Flags()}
	for _, pair := range clearable {
		flags = append(flags, cli.AtMostOne(pair.Flags()...))
	}
	return flags
}

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a backend service",
	Details:  "Only the fields that flags name are written.",
	Examples: []string{"gcops compute backend-services update web --global --security-policy=armor --timeout=60s"},
	Flags:    updateFlags(),
	Check:    fields.NeedSome(updateFlags()),
	Format:   "none",
	Action:   kinds.BackendService.Many(func(c *cli.Call, refs []resource.Ref) error { return updateService(c, refs[0]) }).With(cli.One("NAME")),
}

func updateService(c *cli.Call, ref resource.Ref) error {
	var steps []func() error
	if settings.Given(c) {
		body, err := settings.Fill(c, ref, impliedByCacheMode(cacheModeFlag.Get(c)))
		if err != nil {
			return err
		}
		steps = append(steps, func() error {
			return c.Compute.Patch(c, ref, func(resource.Resource) (resource.Resource, error) { return body, nil })
		})
	}
	for _, policy := range []struct {
		verb string
		flag *cli.Typed[string]
	}{{"setSecurityPolicy", policyFlag}, {"setEdgeSecurityPolicy", edgePolicyFlag}} {
		if field := (fields.Fields{securityPolicy.Field("securityPolicy", policy.flag)}); field.Given(c) {
			steps = append(steps, func() error { return field.Send(c, ref, policy.verb) })
		}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	if c.Changed("Updated", c.Compute.Link(ref)); !c.Prints() {
		return nil
	}
	service, err := c.Compute.Get(c, ref)
	if err == nil {
		_, err = c.PrintList(resource.Each(slices.Repeat([]resource.Resource{service}, len(steps))...)) // gcloud has a row for each request
	}
	return err
}

// impliedByCacheMode turns the cache on, and clears the lifetimes that the mode forbids.
func impliedByCacheMode(mode string) resource.Resource {
	if mode == "" {
		return resource.Empty
	}
	body := resource.Empty.With("enableCDN", "true")
	for _, field := range map[string][]string{"USE_ORIGIN_HEADERS": {"clientTtl", "defaultTtl", "maxTtl"}, "FORCE_CACHE_ALL": {"maxTtl"}}[mode] {
		body = body.With("cdnPolicy."+field, "null")
	}
	return body
}
