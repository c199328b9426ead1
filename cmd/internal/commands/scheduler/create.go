package scheduler

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/pubsub"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

const (
	defaults resource.Resource = `{"timeZone":"Etc/UTC","retryConfig":{"minBackoffDuration":"5s","maxBackoffDuration":"3600s","maxDoublings":5}}`
	mostBody                   = host.MiB
)

var (
	common = shape.Fields{
		shape.SetsText("schedule", cli.Name("schedule", "CRON", "When it runs, such as '0 3 * * *'").Required()),
		shape.SetsText("timeZone", cli.Name("time-zone", "ZONE", "The schedule's time zone (default Etc/UTC)")),
		shape.SetsText("description", cli.String("description", "TEXT", "What it is for")),
		shape.Sets("retryConfig.retryCount", cli.Int("max-retry-attempts", 0, "How often a failed run is tried again"), resource.Scalar),
		shape.Sets("retryConfig.maxRetryDuration", cli.Duration("max-retry-duration", "For how long"), shape.Seconds),
		shape.Sets("retryConfig.minBackoffDuration", cli.Duration("min-backoff", "The first pause between tries (default 5s)"), shape.Seconds),
		shape.Sets("retryConfig.maxBackoffDuration", cli.Duration("max-backoff", "The longest (default 1h)"), shape.Seconds),
		shape.Sets("retryConfig.maxDoublings", cli.Int("max-doublings", 0, "How often the pause doubles (default 5)"), resource.Scalar),
	}

	bodyFlag     = cli.String("message-body", "TEXT", "What the job sends")
	bodyFileFlag = cli.Name("message-body-from-file", "FILE", "File with what it sends")
	bodyFlags    = cli.AtMostOne(bodyFlag, bodyFileFlag)

	httpFields = shape.Fields{
		shape.SetsText("httpTarget.uri", cli.Value("uri", "URL", "The URL to call", parseURL).Required()),
		shape.SetsText("httpTarget.httpMethod", cli.Choice("http-method", "The method (default POST)", "POST", "GET", "HEAD", "PUT", "DELETE")),
		shape.Sets("httpTarget.headers", shape.Pairs("headers", "Headers to send"), shape.Object),
		shape.Sets("attemptDeadline", cli.Duration("attempt-deadline", "How long a call may take"), shape.Seconds),
	}
	oidc = shape.Fields{
		shape.SetsText("httpTarget.oidcToken.serviceAccountEmail", cli.Name("oidc-service-account-email", "ACCOUNT", "Send this account's identity token").Required()),
		shape.SetsText("httpTarget.oidcToken.audience", cli.Name("oidc-token-audience", "AUDIENCE", "Whom that token is for")),
	}
	oauth = shape.Fields{
		shape.SetsText("httpTarget.oauthToken.serviceAccountEmail", cli.Name("oauth-service-account-email", "ACCOUNT", "Send this account's access token").Required()),
		shape.SetsText("httpTarget.oauthToken.scope", cli.Name("oauth-token-scope", "SCOPE", "That token's scope")),
	}

	topicFlag  = cli.Name("topic", "TOPIC", "The topic to publish to").Required()
	attributes = shape.Sets("pubsubTarget.attributes", cli.Map("attributes", "The message's attributes"), shape.Object)
)

func parseURL(text string) (string, error) {
	if !strings.HasPrefix(text, "http://") && !strings.HasPrefix(text, "https://") {
		return "", fmt.Errorf("%q does not start with https:// or http://", text)
	}
	return text, nil
}

var createHTTP = &cli.Command{
	Name:     "http",
	Summary:  "Make a job that calls a URL",
	Examples: []string{"gcops scheduler jobs create http ping --location=us-central1 --schedule='*/5 * * * *' --uri=https://example.com/ping"},
	Flags:    cli.Flags{common.Flags(), httpFields.Flags(), bodyFlags, cli.AtMostOne(oidc.Flags(), oauth.Flags())},
	Action: job.One(func(c *cli.Call, name resource.Name) error {
		target := slices.Concat(httpFields, oidc, oauth).Into(c, defaults.WithText("httpTarget.httpMethod", "POST"))
		return create(c, name, target, "httpTarget.body")
	}),
}

var createPubSub = &cli.Command{
	Name:     "pubsub",
	Summary:  "Make a job that publishes a message",
	Examples: []string{"gcops scheduler jobs create pubsub hourly --location=us-central1 --schedule='0 * * * *' --topic=orders --message-body=go"},
	Flags:    cli.Flags{common.Flags(), topicFlag, cli.AtLeastOne(attributes, bodyFlags)},
	Action: job.One(func(c *cli.Call, name resource.Name) error {
		topic, err := pubsub.Topic.Resolve(c, topicFlag.Get(c))
		if err != nil {
			return err
		}
		return create(c, name, shape.Fields{attributes}.Into(c, defaults.WithText("pubsubTarget.topicName", string(topic))), "pubsubTarget.data")
	}),
}

func create(c *cli.Call, name resource.Name, target resource.Resource, bodyPath string) (err error) {
	content := bodyFlag.Get(c)
	if path, given := bodyFileFlag.Lookup(c); given {
		if content, err = c.ReadBytes(path, mostBody); err != nil {
			return cli.Usagef("--message-body-from-file: %w", err)
		}
	}
	wanted := common.Into(c, target).WithText("name", string(name))
	if content != "" {
		wanted = wanted.With(bodyPath, shape.Bytes(content))
	}
	client := job.Client(c, name)
	// The server rewrites the URL and the durations, so a job is known by the rest.
	known := wanted.Without("httpTarget.uri").Without("retryConfig").Without("attemptDeadline")
	return job.MakeAndPrint(c, "Created", name, client.Create(name, client.Write(http.MethodPost, name.Collection(), wanted), known))
}
