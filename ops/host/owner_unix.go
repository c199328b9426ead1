//go:build !windows

package host

import (
	"os"
	"path/filepath"
	"syscall"
)

// inheritOwner gives a file's replacement the same owner and group, or root's edit would lock its user out.
func inheritOwner(draft *os.File, path string) error {
	if old := ownerOf(path); old != nil && os.Geteuid() == 0 {
		return draft.Chown(int(old.Uid), int(old.Gid))
	}
	return nil
}

// BelongsToAnother tells whether root would be writing among another user's files, where that user could not follow.
func BelongsToAnother(path string) bool {
	owner := ownerOf(path)
	if owner == nil && filepath.Dir(path) != path {
		return BelongsToAnother(filepath.Dir(path))
	}
	return os.Geteuid() == 0 && owner != nil && owner.Uid != 0
}

func ownerOf(path string) *syscall.Stat_t {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info.Sys().(*syscall.Stat_t)
}
