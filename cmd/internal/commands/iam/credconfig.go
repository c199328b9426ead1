package iam

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/resource"
)

const providers resource.Template = "projects/{number}/locations/{location}/workloadIdentityPools/{pool}/providers/{provider}"

var (
	outputFlag    = cli.Name("output-file", "FILE", "Where to write the configuration").Required()
	actAsFlag     = cli.Name("service-account", "ACCOUNT", "Service account to act as").Required()
	lifetimeFlag  = cli.DurationUpTo("service-account-token-lifetime-seconds", 12*time.Hour, "How long that account's tokens last")
	tokenTypeFlag = cli.Name("subject-token-type", "URN", "The type of the outside token (default a JWT)")
	stsFlag       = cli.Name("sts-location", "REGION", "Region in which tokens are exchanged")
	actingFlags   = cli.Flags{actAsFlag, lifetimeFlag}

	fileFlag    = cli.Name("credential-source-file", "FILE", "Read the outside token from this file")
	urlFlag     = cli.Name("credential-source-url", "URL", "Fetch the outside token from this URL")
	headersFlag = cli.Map("credential-source-headers", "Headers to send to that URL")
	typeFlag    = cli.Choice("credential-source-type", "The format of the file or the URL's answer", "text", "json")
	fieldFlag   = cli.Name("credential-source-field-name", "NAME", "The field of the JSON that holds the token")

	commandFlag = cli.Name("executable-command", "COMMAND", "Run this for the outside token")
	timeoutFlag = cli.Int("executable-timeout-millis", 5000, "How long the command may take (default 30000)")
	cacheFlag   = cli.Name("executable-output-file", "FILE", "Where the command keeps its answer")

	awsFlag    = cli.Bool("aws", "Sign in with an EC2 instance's role")
	imdsv2Flag = cli.Bool("enable-imdsv2", "Use version 2 of EC2's metadata service")
	azureFlag  = cli.Bool("azure", "Sign in with an Azure machine's identity")
	appFlag    = cli.Name("app-id-uri", "URI", "The Azure application that the token is for")
)

var createCredConfig = &cli.Command{
	Name:    "create-cred-config",
	Summary: "Write a file with which an outside workload signs in",
	Examples: []string{"gcops iam workload-identity-pools create-cred-config projects/123456789012/locations/global/workloadIdentityPools/ci/providers/aws" +
		" --aws --output-file=credentials.json"},
	Flags: cli.Flags{
		outputFlag, cli.AtMostOne(actingFlags), tokenTypeFlag, stsFlag, cli.ExactlyOne(fileFlag, urlFlag, commandFlag, awsFlag, azureFlag),
		headersFlag, typeFlag, fieldFlag, timeoutFlag, cacheFlag, imdsv2Flag, appFlag,
	},
	Format: "none",
	Check:  checkSource,
	Action: cli.Action{Args: cli.One("PROVIDER"), Run: func(c *cli.Call) error {
		err := c.WriteFile(outputFlag.Get(c), cli.Anyone, func() ([]byte, error) {
			var text bytes.Buffer
			encoder := json.NewEncoder(&text)
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			err := encoder.Encode(configurationOf(c))
			return bytes.TrimSpace(text.Bytes()), err
		})
		if err != nil {
			return err
		}
		c.Changed("Created", outputFlag.Get(c))
		return shape.PrintNothing(c)
	}},
}

func checkSource(c *cli.Call) error {
	for _, rule := range []struct {
		broken bool
		says   string
	}{
		{imdsv2Flag.Get(c) && !awsFlag.Get(c), "--enable-imdsv2 needs --aws"},
		{appFlag.Given(c) && !azureFlag.Get(c), "--app-id-uri needs --azure"},
		{headersFlag.Given(c) && !urlFlag.Given(c), "--credential-source-headers needs --credential-source-url"},
		{typeFlag.Given(c) && !fileFlag.Given(c) && !urlFlag.Given(c), "--credential-source-type needs --credential-source-file or --credential-source-url"},
		{fieldFlag.Given(c) != (typeFlag.Get(c) == "json"), "--credential-source-type=json and --credential-source-field-name need each other"},
		{(timeoutFlag.Given(c) || cacheFlag.Given(c)) && !commandFlag.Given(c), "the other --executable flags need --executable-command"},
		{tokenTypeFlag.Given(c) && (awsFlag.Get(c) || azureFlag.Get(c)), "--aws and --azure have their own --subject-token-type"},
	} {
		if rule.broken {
			return cli.Rejected(errors.New(rule.says))
		}
	}
	if _, err := providers.Parse(c.Args[0]); err != nil {
		return cli.Rejected(fmt.Errorf("%q is not a name of the form %s", c.Args[0], providers))
	}
	return nil
}

// configuration is the external_account file that Google's libraries read.
type configuration struct {
	Universe         string        `json:"universe_domain"`
	Type             string        `json:"type"`
	Audience         string        `json:"audience"`
	TokenType        string        `json:"subject_token_type"`
	TokenURL         string        `json:"token_url"`
	Source           source        `json:"credential_source"`
	ImpersonationURL string        `json:"service_account_impersonation_url,omitempty"`
	Impersonation    impersonation `json:"service_account_impersonation,omitzero"`
	TokenInfoURL     string        `json:"token_info_url,omitempty"`
}

type impersonation struct {
	Seconds int `json:"token_lifetime_seconds"`
}

type source struct {
	Environment     string            `json:"environment_id,omitempty"`
	RegionURL       string            `json:"region_url,omitempty"`
	File            string            `json:"file,omitempty"`
	URL             string            `json:"url,omitempty"`
	Headers         map[string]string `json:"headers,omitempty"`
	VerificationURL string            `json:"regional_cred_verification_url,omitempty"`
	SessionURL      string            `json:"imdsv2_session_token_url,omitempty"`
	Format          tokenFormat       `json:"format,omitzero"`
	Executable      executable        `json:"executable,omitzero"`
}

type tokenFormat struct {
	Type  string `json:"type"`
	Field string `json:"subject_token_field_name,omitempty"`
}

type executable struct {
	Command string `json:"command"`
	Timeout int    `json:"timeout_millis"`
	Output  string `json:"output_file,omitempty"`
}

func configurationOf(c *cli.Call) configuration {
	provider, _ := providers.Parse(c.Args[0])
	universe := cmp.Or(c.Config.Get(config.UniverseDomain), "googleapis.com")
	sts := "https://sts." + universe
	if region := stsFlag.Get(c); region != "" && region != "global" {
		sts = "https://sts." + region + ".rep." + universe
	}
	file := configuration{
		Universe: universe, Type: "external_account", Audience: "//iam.googleapis.com/" + string(provider),
		TokenType: cmp.Or(tokenTypeFlag.Get(c), "urn:ietf:params:oauth:token-type:jwt"), TokenURL: sts + "/v1/token",
		Source: sourceOf(c, provider), Impersonation: impersonation{int(lifetimeFlag.Get(c).Seconds())},
	}
	if awsFlag.Get(c) {
		file.TokenType = "urn:ietf:params:aws:token-type:aws4_request"
	}
	if actAsFlag.Given(c) {
		file.ImpersonationURL = "https://iamcredentials." + universe + "/v1/projects/-/serviceAccounts/" + actAsFlag.Get(c) + ":generateAccessToken"
	} else {
		file.TokenInfoURL = sts + "/v1/introspect"
	}
	return file
}

func sourceOf(c *cli.Call, provider resource.Name) source {
	const metadata = "http://169.254.169.254/"
	switch {
	case commandFlag.Given(c):
		return source{Executable: executable{commandFlag.Get(c), cmp.Or(timeoutFlag.Get(c), 30000), cacheFlag.Get(c)}}
	case azureFlag.Get(c):
		application := cmp.Or(appFlag.Get(c), "https://iam.googleapis.com/"+string(provider))
		return source{
			URL:     metadata + "metadata/identity/oauth2/token?api-version=2018-02-01&resource=" + application,
			Headers: map[string]string{"Metadata": "True"}, Format: tokenFormat{"json", "access_token"},
		}
	case awsFlag.Get(c):
		aws := source{
			Environment: "aws1", RegionURL: metadata + "latest/meta-data/placement/availability-zone",
			URL:             metadata + "latest/meta-data/iam/security-credentials",
			VerificationURL: "https://sts.{region}.amazonaws.com?Action=GetCallerIdentity&Version=2011-06-15",
		}
		if imdsv2Flag.Get(c) {
			aws.SessionURL = metadata + "latest/api/token"
		}
		return aws
	}
	headers := map[string]string{}
	for _, header := range headersFlag.Get(c) {
		headers[header.Key] = header.Value
	}
	return source{File: fileFlag.Get(c), URL: urlFlag.Get(c), Headers: headers, Format: tokenFormat{typeFlag.Get(c), fieldFlag.Get(c)}}
}
