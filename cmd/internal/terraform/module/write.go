package module

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write puts the files in dir. All are written before any takes its place, so a full disk leaves the old module whole.
// A binary that is running can be replaced this way too.
func Write(dir string, files []File) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	drafts, err := os.MkdirTemp(filepath.Dir(dir), "."+Name+"-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	for _, file := range files {
		path := filepath.Join(drafts, file.Path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, file.Content, file.mode())); err != nil {
			return err
		}
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Rename(filepath.Join(drafts, file.Path), path)); err != nil {
			return err
		}
	}
	if err := os.Remove(filepath.Join(dir, formerTemplate)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
