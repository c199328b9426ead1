// Package kms declares `gcops kms`.
package kms

import (
	"errors"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops kms`.
var Group = &cli.Command{Name: "kms", Summary: "Work with Cloud KMS", Commands: []*cli.Command{decrypt, encrypt, keys}}

func part(variable, usage string) shape.Part {
	return shape.Part{Variable: variable, Flags: []*cli.Typed[string]{cli.Name(variable, "NAME", usage)}}
}

var key = shape.Kind{
	Service:  &service.Service{Name: "cloudkms", Path: "v1"},
	Template: "projects/{project}/locations/{location}/keyRings/{keyring}/cryptoKeys/{key}",
	Parts:    []shape.Part{part("key", "The key's id or whole name"), part("keyring", "The key's ring"), part("location", "The ring's location")},
}

var keyVersion = shape.Kind{Template: key.Template + "/cryptoKeyVersions/{version}", Parts: key.Parts}

var (
	versionFlag       = cli.Name("version", "NUMBER", "The key's version (default its primary one)")
	plainFlag         = cli.Name("plaintext-file", "FILE", "The plain data's file, or -").Required()
	cipherFlag        = cli.Name("ciphertext-file", "FILE", "The encrypted data's file, or -").Required()
	authenticatedFlag = cli.Name("additional-authenticated-data-file", "FILE", "Data that must be the same to decrypt as it was to encrypt")
	uncheckedFlag     = cli.Bool("skip-integrity-verification", "Send and check no checksums")
)

const exampleKey = " --key=config --keyring=shop --location=global"

const exampleEncryption = "echo hello | gcops kms encrypt --plaintext-file=- --ciphertext-file=hello.enc" + exampleKey

// side is the plain or the encrypted form of the data.
type side struct {
	field   string
	file    *cli.Typed[string]
	most    host.Limit
	readers cli.Readers
}

var (
	plain  = side{"plaintext", plainFlag, 64 * host.KiB, cli.Owner}
	cipher = side{"ciphertext", cipherFlag, 128 * host.KiB, cli.Anyone}
	extra  = side{field: "additionalAuthenticatedData", file: authenticatedFlag, most: 64 * host.KiB}
)

var encrypt = &cli.Command{
	Name:     "encrypt",
	Summary:  "Encrypt a small file with a symmetric key",
	Examples: []string{exampleEncryption},
	Flags:    cli.Flags{versionFlag},
	Action:   converting("encrypt", plain, cipher),
}

var decrypt = &cli.Command{
	Name:     "decrypt",
	Summary:  "Decrypt what encrypt made",
	Examples: []string{exampleEncryption + " && gcops kms decrypt --ciphertext-file=hello.enc --plaintext-file=-" + exampleKey},
	Action:   converting("decrypt", cipher, plain),
}

func converting(verb string, from, to side) cli.Action {
	return cli.Action{
		Flags: cli.Flags{key.Flags(), plainFlag, cipherFlag, authenticatedFlag, uncheckedFlag},
		Reads: func(c *cli.Call) bool { return to.file.Get(c) == "-" },
		Check: func(c *cli.Call) error {
			if from.file.Get(c) == "-" && authenticatedFlag.Get(c) == "-" {
				return cli.Rejected(errors.New("only one file can come from stdin"))
			}
			return nil
		},
		Run: func(c *cli.Call) error {
			if err := c.WriteFile(to.file.Get(c), to.readers, func() ([]byte, error) { return convert(c, verb, from, to) }); err != nil {
				return err
			}
			return shape.PrintNothing(c)
		},
	}
}

func convert(c *cli.Call, verb string, from, to side) ([]byte, error) {
	name, err := key.Whole(c, key.Template)
	if version, given := versionFlag.Lookup(c); given {
		name, err = keyVersion.Resolve(c, version)
	}
	if err != nil {
		return nil, err
	}
	write, read := resource.Resource.WithCheckedBytes, resource.Resource.CheckedBytes
	if uncheckedFlag.Get(c) {
		write, read = resource.Resource.WithBytes, resource.Resource.Bytes
	}
	body := resource.Empty
	for _, input := range []side{from, extra} {
		if path, given := input.file.Lookup(c); given {
			data, err := c.ReadBytes(path, input.most)
			if err != nil {
				return nil, err
			}
			body = write(body, input.field, []byte(data))
		}
	}
	request := c.Client(key.Service).Post(name, verb, body)
	request.Effect, request.Secret = rest.Reads, true
	answer, err := c.API.Do(c, request)
	if err != nil {
		return nil, err
	}
	// The server says so only when it encrypts. Damage to a ciphertext fails by itself.
	unverified := !answer.Get("verifiedPlaintextCrc32c").Bool() || authenticatedFlag.Given(c) && !answer.Get("verifiedAdditionalAuthenticatedDataCrc32c").Bool()
	if from == plain && unverified && !uncheckedFlag.Get(c) {
		return nil, resource.ErrDamaged
	}
	return read(answer, to.field)
}
