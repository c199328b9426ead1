package kms

import (
	"fmt"
	"net/http"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var keys = &cli.Command{Name: "keys", Summary: "Work with keys", Commands: []*cli.Command{
	describeKey,
	{Name: "versions", Summary: "Work with a key's versions", Commands: []*cli.Command{createVersion, describeVersion}},
}}

var (
	namedKey     = shape.Kind{Service: key.Service, Type: "CryptoKey", Template: key.Template, Parts: key.Parts[1:]}
	namedVersion = shape.Kind{Service: key.Service, Type: "CryptoKeyVersion", Template: keyVersion.Template, Parts: key.Parts}
)

var describeKey = &cli.Command{
	Name:     "describe",
	Summary:  "Show a key",
	Examples: []string{"gcops kms keys describe config --keyring=shop --location=global"},
	Action:   namedKey.DescribeEdited(func(found resource.Resource) resource.Resource { return found.Without("primary.attestation") }),
}

var describeVersion = &cli.Command{
	Name:     "describe",
	Summary:  "Show a version of a key",
	Examples: []string{"gcops kms keys versions describe 1 --key=signer --keyring=vault --location=us-east1"},
	Action: namedVersion.DescribeEdited(func(found resource.Resource) resource.Resource {
		return found.Without("attestation.content").Without("attestation.certChains")
	}),
}

var (
	primaryFlag = cli.Bool("primary", "Make it the version that encrypts")

	externalKey = shape.Fields{
		shape.SetsText("externalProtectionLevelOptions.externalKeyUri", cli.Name("external-key-uri", "URI", "The key in an external key manager")),
		shape.SetsText("externalProtectionLevelOptions.ekmConnectionKeyPath", cli.Name("ekm-connection-key-path", "PATH", "The same, for one reached through a VPC")),
	}
)

var createVersion = &cli.Command{
	Name:     "create",
	Summary:  "Add a version to a key",
	Details:  "After a lost answer it is not tried again. The command fails, and says that the version may have been made.",
	Examples: []string{"gcops kms keys versions create --primary --key=signer --keyring=vault --location=us-east1"},
	Flags:    cli.Flags{namedVersion.Flags(), cli.AtMostOne(externalKey.Flags()...), primaryFlag},
	Format:   "none",
	Action: cli.Action{Type: key.Service.Type("CryptoKeyVersion"), Run: func(c *cli.Call) error {
		versions, err := namedVersion.Collection(c)
		if err != nil {
			return err
		}
		client, owner := c.Client(key.Service), versions.Collection()
		created, err := client.Send(c, service.Once(client.Write(http.MethodPost, versions, externalKey.Into(c, resource.Empty))))
		if err != nil {
			return err
		}
		name := resource.Name(created.Text("name"))
		c.Changed("Created", string(name))
		if primaryFlag.Get(c) {
			request := client.Post(owner, "updatePrimaryVersion", resource.Empty.WithText("cryptoKeyVersionId", name.ID()))
			if _, err := client.Send(c, service.Repeatable(request)); err != nil {
				return fmt.Errorf("%s was made, but making it the primary version failed: %w", name, err)
			}
		}
		return c.PrintOne(created)
	}},
}
