package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gcops/gcops/ops/progress"
)

// Readers says who may read a file that a command writes.
type Readers fs.FileMode

// The readers of a file.
const (
	Owner  Readers = 0o600
	Anyone Readers = 0o666 // less the umask
)

// WriteFile writes what produce returns to a file that the user named. "-" is stdout. The file is opened first, so that
// nothing is produced for a path that cannot be written, and it keeps its old content if produce fails.
func (c *Call) WriteFile(path string, readers Readers, produce func() ([]byte, error)) error {
	toStdout := path == "-" || path == "/dev/stdout"
	if toStdout || c.DryRun() {
		content, err := produce()
		switch {
		case err != nil:
		case toStdout && (!c.DryRun() || c.readOnly()):
			_, err = c.Stdout.Write(content)
		case !toStdout:
			c.API.Progress.Report(progress.Planned, "WRITE "+path, "")
		}
		return err
	}
	place := c.Env.Path(path)
	_, absent := os.Lstat(place)
	file, err := openUnchanged(place, readers)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	content, err := produce()
	if err == nil {
		err = replaceContent(file, content)
	}
	if err = errors.Join(err, file.Close()); err != nil && absent != nil {
		_ = os.Remove(place)
	}
	return err
}

func openUnchanged(path string, readers Readers) (*os.File, error) {
	if readers == Owner { // gcloud makes the folders of a private file
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, fs.FileMode(readers))
	if err == nil && readers == Owner && isRegular(file) {
		if err := file.Chmod(fs.FileMode(readers)); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return file, err
}

// replaceContent writes before it truncates, so that a full disk still has the file's own space.
func replaceContent(file *os.File, content []byte) error {
	if _, err := file.Write(content); err != nil || !isRegular(file) {
		return err
	}
	return errors.Join(file.Truncate(int64(len(content))), file.Sync())
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}
