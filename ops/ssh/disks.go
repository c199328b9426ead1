package ssh

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/pkg/sftp"

	"github.com/gcops/gcops/ops/host"
)

// disk is one end of a transfer. What it makes has the given mode, less the umask; what exists keeps its own.
type disk interface {
	expand(pattern string) []string
	stat(path string) (fs.FileInfo, error)
	list(path string) (names []string, err error)
	open(path string) (io.ReadCloser, error)
	create(path string, mode fs.FileMode) (io.WriteCloser, error)
	makeDirectory(path string, mode fs.FileMode) error
}

type localDisk struct{ env host.Env }

// expand leaves patterns to the user's shell.
func (localDisk) expand(path string) []string { return []string{path} }

func (d localDisk) stat(path string) (fs.FileInfo, error) { return os.Stat(d.env.Path(path)) }

func (d localDisk) list(path string) ([]string, error) { return namesOf(os.ReadDir(d.env.Path(path))) }

func (d localDisk) open(path string) (io.ReadCloser, error) { return os.Open(d.env.Path(path)) }

func (d localDisk) create(path string, mode fs.FileMode) (io.WriteCloser, error) {
	return os.OpenFile(d.env.Path(path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
}

func (d localDisk) makeDirectory(path string, mode fs.FileMode) error {
	return os.Mkdir(d.env.Path(path), mode)
}

type remoteDisk struct{ files *sftp.Client }

// fromHome reads ~, which SFTP lacks. A relative path starts at the home directory.
func fromHome(path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return "." + path[1:]
	}
	return cmp.Or(path, ".")
}

// expand keeps a pattern that matches nothing, which then fails as a name.
func (d remoteDisk) expand(pattern string) (paths []string) {
	if pattern = fromHome(pattern); strings.ContainsAny(pattern, "*?[") {
		matches, _ := d.files.Glob(pattern)
		for _, match := range matches {
			// As in a shell, only a pattern with a leading dot matches a hidden file.
			if isHidden(pattern) || !isHidden(match) {
				paths = append(paths, match)
			}
		}
	}
	if paths == nil {
		return []string{pattern}
	}
	return paths
}

func isHidden(path string) bool {
	return strings.HasPrefix(path[strings.LastIndex(path, "/")+1:], ".")
}

func (d remoteDisk) stat(path string) (fs.FileInfo, error) { return d.files.Stat(fromHome(path)) }

func (d remoteDisk) list(path string) ([]string, error) {
	return namesOf(d.files.ReadDir(fromHome(path)))
}

func (d remoteDisk) open(path string) (io.ReadCloser, error) { return d.files.Open(fromHome(path)) }

func (d remoteDisk) create(path string, mode fs.FileMode) (io.WriteCloser, error) {
	file, err := d.files.OpenFile(fromHome(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return d.files.OpenFile(fromHome(path), os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	}
	if err := d.narrow(path, mode); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

func (d remoteDisk) makeDirectory(path string, mode fs.FileMode) error {
	if err := d.files.Mkdir(fromHome(path)); err != nil {
		return err
	}
	return d.narrow(path, mode)
}

// narrow gives a new and empty file its mode. The library makes it with the widest that the umask allows.
func (d remoteDisk) narrow(path string, mode fs.FileMode) error {
	info, err := d.stat(path)
	if err != nil {
		return err
	}
	widest := info.Mode().Perm()
	executableWhereReadable := widest & 0o444 >> 2
	if mode &= widest | executableWhereReadable; mode == widest {
		return nil
	}
	return d.files.Chmod(fromHome(path), mode)
}

func namesOf[Entry interface{ Name() string }](entries []Entry, err error) ([]string, error) {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}
