package gsutil

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
)

// checkBoto refuses to run where gsutil's own configuration would send the work elsewhere, as someone else, or encrypted.
func checkBoto(env host.Env) error {
	paths := []string{"/etc/boto.cfg", filepath.Join(env.Home(), ".boto")}
	if _, list := env.First("BOTO_CONFIG", "BOTO_PATH"); list != "" {
		paths = filepath.SplitList(list)
	}
	decisive := []string{"gs_json_host", "gs_host", "gs_service_key_file", "gs_oauth2_refresh_token", "gs_access_key_id", "gs_impersonate_service_account", "encryption_key"}
	for _, path := range paths {
		text, err := env.ReadText(path, host.MiB)
		if err != nil && !host.IsAbsent(err) && !errors.Is(err, fs.ErrPermission) { // gsutil passes over such a file too
			return err
		}
		for line := range strings.Lines(text) {
			if name := strings.TrimSpace(line[:strings.IndexAny(line+"=", "=:")]); slices.Contains(decisive, strings.ToLower(name)) {
				return cli.Unsupportedf("%s sets %s, and gcops takes no settings from that file.\nGive it the same by its own means, and set BOTO_CONFIG=/dev/null.", path, name)
			}
		}
	}
	return nil
}
