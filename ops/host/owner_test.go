//go:build !windows

package host

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRootsEditKeepsTheOwner(t *testing.T) {
	const user, group = 1234, 5678
	dir := t.TempDir()
	path := filepath.Join(dir, "config")
	if err := WritePrivate(path, nil); err != nil {
		t.Fatal(err)
	}
	if os.Chown(path, user, group) != nil || os.Chown(dir, user, group) != nil {
		t.Skip("needs root")
	}
	if err := WritePrivate(path, []byte("new")); err != nil || ownerOf(path).Uid != user || ownerOf(path).Gid != group {
		t.Errorf("the owner is %d:%d, %v", ownerOf(path).Uid, ownerOf(path).Gid, err)
	}
	if !BelongsToAnother(filepath.Join(dir, "not", "yet")) || BelongsToAnother(t.TempDir()) {
		t.Error("a new file would not be told from one of root's own")
	}
}
