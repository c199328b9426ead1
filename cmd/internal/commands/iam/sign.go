package iam

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

var credentialsAPI = &service.Service{Name: "iamcredentials", Path: "v1"}

const (
	mostToSign    = 4 * host.MiB
	exampleSigner = " --iam-account=deployer@demo.iam.gserviceaccount.com"
)

var signBlob = &cli.Command{
	Name:     "sign-blob",
	Summary:  "Sign a file with a service account's own key",
	Examples: []string{"echo hello | gcops iam service-accounts sign-blob - hello.sig" + exampleSigner},
	Action: signing(cli.Anyone, func(c *cli.Call) ([]byte, error) {
		blob, err := c.ReadBytes(c.Args[0], mostToSign)
		if err != nil {
			return nil, err
		}
		answer, err := sign(c, "signBlob", resource.Empty.WithBytes("payload", []byte(blob)))
		if err != nil {
			return nil, err
		}
		return answer.Bytes("signedBlob")
	}),
}

var signJWT = &cli.Command{
	Name:     "sign-jwt",
	Summary:  "Make a JWT of a file of claims, signed with a service account's own key",
	Examples: []string{`echo '{"aud": "shop"}' | gcops iam service-accounts sign-jwt - token.jwt` + exampleSigner},
	Action: signing(cli.Owner, func(c *cli.Call) ([]byte, error) {
		claims, err := c.ReadText(c.Args[0], mostToSign)
		if err != nil {
			return nil, err
		}
		answer, err := sign(c, "signJwt", resource.Empty.WithText("payload", claims))
		return []byte(answer.Text("signedJwt")), err
	}),
}

func signing(readers cli.Readers, signature func(*cli.Call) ([]byte, error)) cli.Action {
	return cli.Action{Args: cli.Args{Usage: "INPUT_FILE OUTPUT_FILE", Min: 2, Max: 2}, Flags: cli.Flags{accountFlag}, Run: func(c *cli.Call) error {
		if err := c.WriteFile(c.Args[1], readers, func() ([]byte, error) { return signature(c) }); err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}}
}

func sign(c *cli.Call, verb string, body resource.Resource) (resource.Resource, error) {
	signer, err := account.Resolve(c, accountFlag.Get(c))
	if err != nil {
		return "", err
	}
	client := c.Client(credentialsAPI)
	return client.Send(c, service.Repeatable(client.Post(signer, verb, body)))
}
