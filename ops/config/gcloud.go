package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"gopkg.in/ini.v1"

	"github.com/gcops/gcops/ops/host"
)

func gcloudDir(env host.Env) string {
	if dir := env.Get("CLOUDSDK_CONFIG"); dir != "" {
		return env.Path(dir)
	}
	if runtime.GOOS == "windows" {
		return under(env.Get("APPDATA"), "gcloud")
	}
	return under(env.Home(), ".config", "gcloud")
}

// under joins a path, unless there is no directory to start from.
func under(dir string, path ...string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(append([]string{dir}, path...)...)
}

// GcloudFile reads one of gcloud's files. A missing file is empty.
func (c *Config) GcloudFile(path ...string) (string, error) {
	text, _, err := c.gcloudFile(path...)
	return text, err
}

func (c *Config) gcloudFile(path ...string) (text string, written time.Time, err error) {
	text, info, err := readIfThere(under(c.GcloudDir, path...), host.MiB)
	if info != nil {
		written = info.ModTime().UTC()
	}
	return text, written, err
}

// readIfThere takes a file in a directory closed to this user for absent: containers often keep another user's HOME.
func readIfThere(path string, limit host.Limit) (text string, found fs.FileInfo, err error) {
	if found, err = os.Stat(path); host.IsAbsent(err) || errors.Is(err, fs.ErrPermission) {
		return "", nil, nil
	}
	text, err = host.Env{}.ReadText(path, limit)
	return text, found, err
}

// GcloudWritten is when gcloud last wrote the file that would hold the property.
func (c *Config) GcloudWritten(property Property) time.Time {
	if property == ActiveConfiguration {
		return c.written.active
	}
	return c.written.values
}

func (c *Config) readGcloud(name string) (values Values, written time.Time, err error) {
	values = Values{}
	text, written, err := c.gcloudFile("configurations", "config_"+name)
	if text == "" || err != nil {
		return values, written, err
	}
	text = strings.ReplaceAll(text, "\r", "\n") // the parser would take a file with CR line ends for one line
	file, err := ini.LoadSources(ini.LoadOptions{InsensitiveKeys: true, IgnoreInlineComment: true}, []byte(text))
	if err != nil {
		// The parser's own message quotes the line, which may hold a proxy password.
		return values, written, fmt.Errorf("%s is not an INI file; mend or remove it", under(c.GcloudDir, "configurations", "config_"+name))
	}
	for _, section := range file.Sections() {
		for _, key := range section.Keys() {
			values[Property(section.Name()+"/"+key.Name())] = strings.ReplaceAll(key.Value(), "%%", "%")
		}
	}
	return values, written, nil
}
