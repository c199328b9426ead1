package iam

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

const ofExampleAccount = " --iam-account=" + exampleAccount

var keys = &cli.Command{Name: "keys", Summary: "Work with a service account's keys", Commands: []*cli.Command{
	createKey, deleteKey, listKeys, uploadKey,
	switching(key, "enable", "Let a key be used again", "iam service-accounts keys enable 4d5e6f"+ofExampleAccount, ""),
	switching(key, "disable", "Stop a key from being used", "iam service-accounts keys disable 1a2b3c"+ofExampleAccount, ""),
}}

var (
	accountFlag = cli.Value("iam-account", "ACCOUNT", "The service account's address or number", parseAccount).Required()

	key = shape.Kind{
		Service: iam.Service, Type: "ServiceAccountKey", Template: "projects/{project}/serviceAccounts/{account}/keys/{key}",
		Parts: []shape.Part{anyProject, {Variable: "account", Flags: []*cli.Typed[string]{accountFlag}}},
	}
)

var deleteKey = &cli.Command{
	Name:     "delete",
	Summary:  "Delete a key",
	Examples: []string{"gcops iam service-accounts keys delete 1a2b3c --quiet" + ofExampleAccount},
	Action:   key.Delete(),
}

var (
	managedFlag = cli.Choice("managed-by", "Whose keys to list (default any)", "user", "system", "any")
	beforeFlag  = cli.Name("created-before", "TIME", "List only keys that are older than this")
)

var listKeys = &cli.Command{
	Name:     "list",
	Summary:  "List a service account's keys",
	Examples: []string{"gcops iam service-accounts keys list --managed-by=user" + ofExampleAccount},
	Flags:    cli.Flags{managedFlag, beforeFlag},
	Format: "table(name.scope(keys):label=KEY_ID, validAfterTime:label=CREATED_AT, validBeforeTime:label=EXPIRES_AT," +
		" disabled:label=DISABLED, disable_reason:label=DISABLE_REASON, extended_status:label=EXTENDED_STATUS)",
	Check: func(c *cli.Call) error {
		_, err := shape.TimeOf(c, beforeFlag)
		return err
	},
	Action: key.ListWith(func(c *cli.Call, collection resource.Name) resource.Stream {
		client := c.Client(iam.Service)
		request := client.Listing(collection, 0)
		if manager := managedFlag.Get(c); manager != "" && manager != "any" {
			request = request.With("keyTypes", strings.ToUpper(manager)+"_MANAGED")
		}
		before, _ := shape.TimeOf(c, beforeFlag)
		return func(yield func(resource.Resource, error) bool) {
			for row, err := range client.Items(c, "keys", request) {
				if (err != nil || before.IsZero() || row.Get("validAfterTime").Time().Before(before)) && !yield(row, err) {
					return
				}
			}
		}
	}),
}

// ofAccount is the shape of a command that adds to the account's keys.
func ofAccount(file string, run func(c *cli.Call, client *service.Client, keys resource.Name) error) cli.Action {
	return cli.Action{Args: cli.One(file), Flags: key.Flags(), Type: iam.Service.Type(key.Type), Run: func(c *cli.Call) error {
		collection, err := key.Collection(c)
		if err != nil {
			return err
		}
		return run(c, c.Client(iam.Service), collection)
	}}
}

func adviseOnLostKey(err error) string {
	if failure, ok := errors.AsType[*rest.Error](err); ok && failure.Uncertain {
		return "`gcops iam service-accounts keys list --managed-by=user` shows a key that was made just now. Delete it before you try again."
	}
	return ""
}

var fileTypeFlag = cli.Choice("key-file-type", "The file's format (default json)", "json", "p12")

var createKey = &cli.Command{
	Name:    "create",
	Summary: "Make a key, and save it to a file that only you can read",
	Details: "Google gives out a private key only once. So the file is opened before the key is made, a key that cannot be\n" +
		"saved is deleted again, and the request is never repeated after a lost answer.",
	Examples: []string{"gcops iam service-accounts keys create app.json" + ofExampleAccount},
	Flags:    cli.Flags{fileTypeFlag},
	Advice:   adviseOnLostKey,
	Action: ofAccount("OUTPUT_FILE", func(c *cli.Call, client *service.Client, collection resource.Name) error {
		fileType := "TYPE_GOOGLE_CREDENTIALS_FILE"
		if fileTypeFlag.Get(c) == "p12" {
			fileType = "TYPE_PKCS12_FILE"
		}
		var made resource.Name
		err := c.WriteFile(c.Args[0], cli.Owner, func() ([]byte, error) {
			request := client.Write(http.MethodPost, collection, resource.Empty.WithText("privateKeyType", fileType))
			request.Secret = true
			answer, err := client.Send(c, service.Once(request))
			if err != nil || answer == rest.Planned {
				return nil, err
			}
			if made = resource.Name(answer.Text("name")); answer.Text("privateKeyData") == "" {
				return nil, errors.New("the answer holds no private key")
			}
			return answer.Bytes("privateKeyData")
		})
		if err != nil {
			return errors.Join(err, discard(c, client, made))
		}
		c.Changed("Created", string(made))
		return shape.PrintNothing(c)
	}),
}

// discard deletes a key that nobody holds, even if the command is being stopped, and says how that went.
func discard(ctx context.Context, client *service.Client, unsaved resource.Name) error {
	if unsaved == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	if _, err := client.Send(ctx, client.Delete(unsaved, client.Request(http.MethodDelete, unsaved))); err != nil {
		return fmt.Errorf("the key %s was made but not saved, and must be deleted: %w", unsaved, err)
	}
	return fmt.Errorf("the key %s could not be saved, so it has been deleted again", unsaved.ID())
}

var uploadKey = &cli.Command{
	Name:     "upload",
	Summary:  "Register a certificate whose private key you hold",
	Examples: []string{"echo '-----BEGIN CERTIFICATE-----' | gcops iam service-accounts keys upload -" + ofExampleAccount},
	Advice:   adviseOnLostKey,
	Action: ofAccount("CERTIFICATE_FILE", func(c *cli.Call, client *service.Client, collection resource.Name) error {
		certificate, err := c.ReadText(c.Args[0], host.MiB)
		if err != nil {
			return err
		}
		if strings.Contains(certificate, "PRIVATE KEY") {
			return fmt.Errorf("%s holds a private key, which must not be sent; give the certificate alone", c.Args[0])
		}
		body := resource.Empty.WithBytes("publicKeyData", []byte(strings.TrimSpace(certificate)))
		return key.MakeAndPrint(c, "Added to", collection, service.Once(client.Post(collection, "upload", body)))
	}),
}
