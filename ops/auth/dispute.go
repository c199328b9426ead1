package auth

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/ops/config"
)

// Dispute is a stored value that may not be meant for this run. The rule is that a stored value is used only
// with the credentials that stored it, and only while nothing else names another.
type Dispute struct {
	Property config.Property
	Value    string
	Against  string
	Gcloud   string // the value in gcloud's files, which unsetting the property would hide too
}

func (d *Dispute) Error() string {
	return fmt.Sprintf("%s was stored as %s earlier, but %s", d.Property, d.Property.Shown(d.Value), d.Against)
}

// CheckStored fails with a Dispute for each stored value that the command has read and may not use.
func CheckStored(c *config.Config) error { return checkStored(c, c.Steering(), nil) }

// checkStored also accepts what was stored with the chosen credential, where a command uses another than it would find.
func checkStored(c *config.Config, properties []config.Property, chosen *Credential) error {
	var disputes []error
	for _, property := range properties {
		if dispute := disputeOver(c, property, chosen); dispute != nil {
			disputes = append(disputes, dispute)
		}
	}
	return errors.Join(disputes...)
}

func disputeOver(c *config.Config, property config.Property, chosen *Credential) *Dispute {
	entry := c.Entry(&c.Stored, property)
	isOwn := c.Script() != "" && entry.Origin.Script == c.Script()
	if entry.Value == "" || isOwn || slices.Contains(signIns, property) && Overriding(c) != "" {
		return nil
	}
	c = c.Unwatched()
	against := cmp.Or(otherValue(c, property, entry), otherCredentials(c, entry.Origin, chosen))
	if against == "" {
		return nil
	}
	return &Dispute{property, entry.Value, against, c.In(config.Gcloud, property).Value}
}

// otherValue says what names another value than the entry's, or is "".
func otherValue(c *config.Config, property config.Property, entry config.Entry) string {
	stored := entry.Value
	if slices.Contains(signIns, property) {
		stored = foundID(c)
	}
	// A person who stores a value means it to beat the variables that they have. A script speaks only for itself.
	provider := fromProvider(c, property)
	if provider.Value != "" && provider.Value != stored && (entry.Origin.Script != "" || provider.Value != entry.Replaced) {
		return fmt.Sprintf("%s now gives %s", provider.Source, provider.Value)
	}
	gcloud := c.In(config.Gcloud, property).Value
	changed := gcloud != entry.Origin.Gcloud || c.GcloudWritten(property).After(entry.Origin.GcloudWritten)
	if entry.Origin == (config.Origin{}) {
		changed = provider.Value == "" && gcloud != entry.Replaced
	}
	if gcloud != "" && gcloud != entry.Value && changed {
		return "gcloud's configuration has changed since, and gives " + property.Shown(gcloud)
	}
	return ""
}

// otherCredentials says how this run's credentials differ from those that stored a value, or is "".
func otherCredentials(c *config.Config, origin config.Origin, chosen *Credential) string {
	signer := signerOf(c)
	if origin.Credentials == "" || origin.Credentials == signer || chosen != nil && origin.Credentials == chosen.ID(c.Env)+actingAs(c) {
		return ""
	}
	return fmt.Sprintf("that run signed in as %s and this one signs in as %s", origin.Credentials, signer)
}

// fromProvider is what Terraform's variables give in a property's place. It is never a secret.
func fromProvider(c *config.Config, property config.Property) config.Setting {
	if !slices.Contains(signIns, property) {
		return c.In(config.Provider, property)
	}
	credential, err := findIn(c, config.Provider)
	switch {
	case err != nil:
		return config.Setting{Value: unusable, Source: "the environment"}
	case credential == nil:
		return config.Setting{}
	default:
		return config.Setting{Value: credential.ID(c.Env), Source: credential.Source}
	}
}

const unusable = "an unusable credential"

// signerOf names a run's credentials.
func signerOf(c *config.Config) string { return foundID(c) + actingAs(c) }

func foundID(c *config.Config) string {
	credential, err := Find(c)
	if err != nil {
		return unusable
	}
	return credential.ID(c.Env)
}

// actingAs tells apart workspaces that share a key and each impersonate their own account.
func actingAs(c *config.Config) string {
	if chain := cmp.Or(c.In(config.Variables, config.Impersonate).Value, c.In(config.Provider, config.Impersonate).Value); chain != "" {
		return " impersonating " + chain
	}
	return ""
}
