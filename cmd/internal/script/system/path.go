package system

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Resolve puts a relative path under a directory. It leaves any .. to the system, which knows the links.
func Resolve(dir, path string) string {
	if path == "" || filepath.IsAbs(path) || os.IsPathSeparator(path[0]) {
		return path
	}
	return dir + string(filepath.Separator) + path
}

// Find lists the programs that a name may mean from a directory, in the order of a PATH.
func Find(name, searchPath, dir string) (paths []string) {
	folders := filepath.SplitList(searchPath)
	if strings.ContainsAny(name, "/"+string(filepath.Separator)) {
		folders = []string{""}
	} else {
		name = string(filepath.Separator) + name
		for i := range folders {
			folders[i] = cmp.Or(strings.TrimRight(folders[i], "/"), folders[i], ".")
		}
	}
	for _, folder := range folders {
		for _, suffix := range programSuffixes {
			path := folder + name + suffix
			if info, err := os.Stat(Resolve(dir, path)); err == nil && !info.IsDir() && Allows(Resolve(dir, path), Execute) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Permission is a way to use a file.
type Permission uint32

// The permissions, as in a file's mode.
const (
	Execute Permission = 1 << iota
	Write
	Read
)
