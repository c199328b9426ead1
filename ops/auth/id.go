package auth

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/ops/host"
)

// ID is equal for two credentials only if they sign in as the same identity. It is fit to store and to show.
// An address names one identity. Any other name, such as a pool provider's, may be shared, and so gets a digest.
func (c *Credential) ID(env host.Env) string {
	switch {
	case c.OnMetadataServer():
		return cmp.Or(c.Account, "the machine's own account")
	case c.Key == nil && c.lastingFile:
		return "the token in " + c.File
	case c.Key == nil:
		return "token#" + digest(c.Token)
	case strings.Contains(c.Account, "@"):
		return c.Account
	default:
		return cmp.Or(c.Account, string(c.Key.Type)) + "#" + digest(compacted(c.Key.JSON), c.Key.subjectOf(env))
	}
}

// subjectOf tells apart the users of one federation file: by where their token is, and by whom it names.
func (k *Key) subjectOf(env host.Env) string {
	source := cmp.Or(k.Source, k).Subject
	switch {
	case source != nil && source.Executable != nil:
		dir, _ := filepath.Abs(env.Dir) // a program may answer by where it runs
		return dir
	case source == nil || source.File == "":
		return ""
	}
	file, _ := filepath.Abs(env.Path(source.File))
	if !host.IsPlainFile(file) {
		return file // reading a pipe would use its token up
	}
	token, _ := readSubject(env, source)
	_, rest, _ := strings.Cut(token, ".")
	payload, _, _ := strings.Cut(rest, ".")
	claims, _ := base64.RawURLEncoding.DecodeString(payload)
	return file + " " + gjson.GetBytes(claims, "sub").String()
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:8])
}

func compacted(json string) string { return gjson.Get(json, "@ugly").Raw }
