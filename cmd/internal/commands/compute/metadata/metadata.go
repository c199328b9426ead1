// Package metadata has the flags that set the metadata of an instance, a template or a project.
package metadata

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/host"
)

// mostMetadata is above the API's 256 KiB for a value, even in UTF-16.
const mostMetadata = 1 * host.MiB

var (
	metadataFlag = cli.Value("metadata", "KEY=VALUE,...", "The entries", fields.AtLeastOne(cli.ParsePair)).Merging(cli.Joined)
	filesFlag    = cli.Value("metadata-from-file", "KEY=FILE,...", "Entries whose values are in files; - is stdin", fields.AtLeastOne(cli.ParsePair))
	keysFlag     = cli.Value("keys", "KEY,...", "Keys of the entries", fields.AtLeastOne(cli.Text))
	allFlag      = cli.Bool("all", "Remove all of them")
)

// Flags set entries, and RemovalFlags name those to remove.
var (
	Flags        = cli.Flags{metadataFlag, filesFlag}
	RemovalFlags = cli.Flags{cli.AtMostOne(keysFlag, allFlag)}
)

// CheckAddition wants something to add.
func CheckAddition(c *cli.Call) error {
	if !Flags.Given(c) {
		return errors.New("give --metadata, --metadata-from-file or both")
	}
	return nil
}

// CheckRemoval wants something to remove.
func CheckRemoval(c *cli.Call) error {
	if !allFlag.Get(c) && !keysFlag.Given(c) {
		return errors.New("name what to remove, or give --all")
	}
	return nil
}

// Addition is the edit that Flags ask for.
func Addition(c *cli.Call) (func(compute.Entries), error) {
	added, err := Given(c)
	return func(entries compute.Entries) { maps.Copy(entries, added) }, err
}

// Removal is the edit that RemovalFlags ask for.
func Removal(c *cli.Call) (func(compute.Entries), error) {
	return func(entries compute.Entries) {
		maps.DeleteFunc(entries, func(key string, _ *string) bool { return allFlag.Get(c) || slices.Contains(keysFlag.Get(c), key) })
	}, nil
}

// EntriesOf keeps the last value of each key.
func EntriesOf(pairs []cli.Pair) compute.Entries {
	entries := compute.Entries{}
	for _, pair := range pairs {
		entries[pair.Key] = &pair.Value
	}
	return entries
}

// Given reads the entries that Flags set.
func Given(c *cli.Call) (compute.Entries, error) {
	entries, stdinTaken := EntriesOf(metadataFlag.Get(c)), false
	for key, path := range EntriesOf(filesFlag.Get(c)) {
		if entries[key] != nil {
			return nil, fmt.Errorf("both --metadata and --metadata-from-file set %s; leave one out", key)
		}
		if *path == "-" && stdinTaken {
			return nil, errors.New("--metadata-from-file: stdin can hold only one value; put the others in files")
		}
		stdinTaken = stdinTaken || *path == "-"
		value, err := cli.UntilDone(c, func() (string, error) { return readValue(c, *path) })
		if err != nil {
			return nil, fmt.Errorf("--metadata-from-file: %s: %w", key, err)
		}
		entries[key] = &value
	}
	for key, value := range entries {
		if !utf8.ValidString(*value) {
			return nil, fmt.Errorf("the value of %s is not text in UTF-8; save it as that, or encode it in base64", key)
		}
		if doubt := doubtAbout(key, *value); doubt != "" {
			c.Warn("the value of " + key + " " + doubt)
		}
	}
	return entries, nil
}

// readValue gives what gcloud sends: a file's line ends become LF, those of stdin stay, and so does
// UTF-8's byte order mark. UTF-16, on which gcloud fails, is decoded.
func readValue(c *cli.Call, path string) (string, error) {
	source := c.Stdin
	if path != "-" {
		file, err := os.Open(c.Env.Path(path))
		if err != nil {
			return "", err
		}
		defer file.Close()
		source = file
	}
	text, err := mostMetadata.ReadAll(source)
	if err != nil {
		return "", err
	}
	if !utf8.ValidString(text) {
		decoded, err := io.ReadAll(host.Decoded(strings.NewReader(text)))
		if err != nil {
			return "", err
		}
		text = string(decoded)
	}
	if path != "-" {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, nil
}

// doubtAbout finds what is wrong with a value that the server will take all the same.
func doubtAbout(key, value string) string {
	isKeyType := func(line string) bool {
		first, _, _ := strings.Cut(line, " ")
		return !strings.Contains(first, ":") && (strings.HasPrefix(first, "ssh-") || strings.HasPrefix(first, "ecdsa-"))
	}
	switch holdsKeys := key == "ssh-keys" || key == "sshKeys"; {
	case strings.HasPrefix(value, "\ufeff"):
		return "starts with a byte order mark, which can break a script; save the file as UTF-8 without one"
	case holdsKeys && strings.Contains(value, "PRIVATE KEY"):
		return "holds a private key, which anyone who may read the instance can see; add only the public one"
	case holdsKeys && slices.ContainsFunc(strings.Split(value, "\n"), isKeyType):
		return "has a key with no user; start each line with USER:"
	}
	return ""
}
