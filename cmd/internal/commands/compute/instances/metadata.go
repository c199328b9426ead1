package instances

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/host"
)

// mostMetadata is above the API's 256 KiB for a value, even in UTF-16.
const mostMetadata = 1 * host.MiB

var (
	metadataFlag = cli.Value("metadata", "KEY=VALUE,...", "The entries", atLeastOne(cli.ParsePair)).Merging(concat)
	filesFlag    = cli.Value("metadata-from-file", "KEY=FILE,...", "Entries whose values are in files; - is stdin", atLeastOne(cli.ParsePair))
	keysFlag     = cli.Value("keys", "KEY,...", "Keys of the entries", atLeastOne(cli.Text))
)

var addMetadata = &cli.Command{
	Name:     "add-metadata",
	Summary:  "Add metadata to an instance, or change its values",
	Details:  safeAtOnce + " A file may be UTF-8 or UTF-16, and its line ends are sent as LF.",
	Examples: []string{"gcops compute instances add-metadata web-1 --zone=us-central1-a --metadata=enable-oslogin=TRUE"},
	Flags:    cli.Flags{metadataFlag, filesFlag},
	Format:   "none",
	Action:   adding(compute.Metadata, printAsList, givenMetadata),
}

var removeMetadata = &cli.Command{
	Name:     "remove-metadata",
	Summary:  "Remove metadata from an instance",
	Examples: []string{"gcops compute instances remove-metadata web-1 --zone=us-central1-a --keys=startup-script"},
	Flags:    cli.Flags{cli.AtMostOne(keysFlag, allFlag)},
	Format:   "none",
	Action:   removing(compute.Metadata, printAsList, keysFlag),
}

func givenMetadata(c *cli.Call) (compute.Entries, error) {
	entries, stdinTaken := entriesOf(metadataFlag.Get(c)), false
	for key, path := range entriesOf(filesFlag.Get(c)) {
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
	if len(entries) == 0 {
		return nil, errors.New("give --metadata, --metadata-from-file or both")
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
