package compute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

const (
	sshKeys       = "ssh-keys"
	legacySSHKeys = "sshKeys" // on an instance, it hides the project's keys
	expiryLayout  = "2006-01-02T15:04:05-0700"
	expiryMark    = " google-ssh "
)

// SSHKey lets the holder of a key log in as a user.
type SSHKey struct {
	User    string
	Key     string // TYPE DATA
	Comment string
	Expiry  time.Time // never, when zero
}

// Authorize makes sure that metadata has the key, and tells whether it is new. It goes to the project, unless
// the instance ignores the project's keys or the project refuses it. Of the other keys, only expired ones are dropped.
func (c *Client) Authorize(ctx context.Context, guest Guest, key SSHKey) (added bool, err error) {
	own := Metadata.read(guest.Instance)
	if strings.TrimSpace(own.Text(legacySSHKeys)) != "" {
		return c.addKey(ctx, guest.Ref, guest.Instance, Metadata, legacySSHKeys, key)
	}
	if !strings.EqualFold(own.Text("block-project-ssh-keys"), "true") {
		added, err = c.addKey(ctx, resource.Ref{Project: guest.Ref.Project}, guest.Project, ProjectMetadata, sshKeys, key)
		if !isRefusal(err) {
			return added, err
		}
		c.API.Progress.Report(progress.Warning, guest.Ref.Project, "the project's metadata does not take the SSH key, so it goes to the instance's")
	}
	return c.addKey(ctx, guest.Ref, guest.Instance, Metadata, sshKeys, key)
}

func isRefusal(err error) bool {
	_, failed := errors.AsType[*operation.Error](err)
	answer, answered := errors.AsType[*rest.Error](err)
	return failed || answered && answer.Status/100 == 4
}

// addKey sends no request if the owner, as it was last seen, has the key.
func (c *Client) addKey(ctx context.Context, owner resource.Ref, seen resource.Resource, metadata Annotation, list string, key SSHKey) (bool, error) {
	if key.isIn(metadata.read(seen)) {
		return false, nil
	}
	_, err := c.Annotate(ctx, owner, metadata, func(entries Entries) {
		if !key.isIn(entries) {
			lines := slices.DeleteFunc(keyLines(entries.Text(list)), hasExpired)
			entries[list] = new(strings.Join(append(lines, key.line()), "\n"))
		}
	})
	if err != nil {
		return false, fmt.Errorf("adding the SSH key to the metadata of %s: %w", owner, err)
	}
	return true, nil
}

func (k SSHKey) line() string {
	if k.Expiry.IsZero() {
		return strings.TrimSpace(k.User + ":" + k.Key + " " + k.Comment)
	}
	terms := resource.Empty.WithText("userName", k.User).WithText("expireOn", k.Expiry.UTC().Format(expiryLayout))
	return k.User + ":" + k.Key + expiryMark + string(terms)
}

// isIn takes a lasting key under any comment.
func (k SSHKey) isIn(metadata Entries) bool {
	return slices.ContainsFunc(keyLines(metadata.Text(sshKeys)+"\n"+metadata.Text(legacySSHKeys)), func(line string) bool {
		return line == k.line() || k.Expiry.IsZero() && !strings.Contains(line, expiryMark) && strings.HasPrefix(line+" ", k.User+":"+k.Key+" ")
	})
}

func keyLines(list string) (lines []string) {
	for line := range strings.Lines(list) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func hasExpired(line string) bool {
	_, terms, _ := strings.Cut(line, expiryMark)
	expiry, err := time.Parse(expiryLayout, resource.Resource(terms).Text("expireOn"))
	return err == nil && expiry.Before(time.Now())
}
