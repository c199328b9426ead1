package module

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/host"
)

const maxFile = 128 * host.MiB

// licences travel with a binary, since committing it passes it on.
var licences = []string{"LICENSE", "NOTICES"}

// own is the running gcops, with the licences that its archive left beside it.
func own() ([]File, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(self)
	files := []File{{Host.Binary(), binary}}
	if beside, _ := fromFolder(os.DirFS(filepath.Dir(self)), licences); len(beside) == len(licences) {
		files = append(files, beside...)
	}
	return files, err
}

// Release is a directory of one version's archives, each of which may be unpacked in a folder of its name.
type Release struct{ Dir, Version string }

// files are a platform's binary and its licences.
func (r Release) files(platform Platform) ([]File, error) {
	name, program := "gcops_"+r.Version+"_"+string(platform), "gcops"+platform.suffix()
	archive := name + ".tar.gz"
	if platform.suffix() != "" {
		archive = name + ".zip"
	}
	if r.Dir == "" {
		return nil, fmt.Errorf("the binary for %s comes from a release; download %s, and name its directory with --from", platform, archive)
	}
	wanted := append([]string{program}, licences...)
	files, err := r.fromArchive(archive, wanted)
	if errors.Is(err, fs.ErrNotExist) && exists(filepath.Join(r.Dir, name)) {
		files, err = fromFolder(os.DirFS(filepath.Join(r.Dir, name)), wanted)
	}
	i := slices.IndexFunc(files, func(file File) bool { return file.Path == program })
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s has no %s; every binary in the module must be of this gcops's version", r.Dir, archive)
	case err != nil:
		return nil, fmt.Errorf("cannot read %s; download it again: %w", archive, err)
	case i < 0:
		return nil, fmt.Errorf("%s holds no %s; download it again", name, program)
	}
	files[i].Path = platform.Binary()
	return files, nil
}

func (r Release) fromArchive(name string, wanted []string) ([]File, error) {
	content, err := read(os.DirFS(r.Dir), name)
	if err != nil {
		return nil, err
	}
	sums, err := host.Env{}.ReadText(filepath.Join(r.Dir, "checksums.txt"), host.MiB)
	if !host.IsAbsent(err) && !strings.Contains(sums, fmt.Sprintf("%x  %s", sha256.Sum256(content), name)) {
		return nil, errors.Join(errors.New("checksums.txt does not have its sum"), err)
	}
	if path.Ext(name) != ".zip" {
		return fromTarball(content, wanted)
	}
	folder, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	return fromFolder(folder, wanted)
}

func fromTarball(content []byte, wanted []string) (files []File, err error) {
	plain, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	for entries := tar.NewReader(plain); ; {
		entry, err := entries.Next()
		if errors.Is(err, io.EOF) {
			_, err = maxFile.ReadAll(plain) // gzip checks its sum at the end
			return files, err
		}
		if err != nil {
			return nil, err
		}
		if name := path.Clean(entry.Name); slices.Contains(wanted, name) && entry.Typeflag == tar.TypeReg {
			text, err := maxFile.ReadAll(entries)
			if err != nil {
				return nil, err
			}
			files = append(files, File{name, []byte(text)})
		}
	}
}

// fromFolder passes over the files that are not there.
func fromFolder(folder fs.FS, wanted []string) (files []File, err error) {
	for _, name := range wanted {
		switch content, err := read(folder, name); {
		case err == nil:
			files = append(files, File{name, content})
		case !errors.Is(err, fs.ErrNotExist):
			return nil, err
		}
	}
	return files, nil
}

func read(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := maxFile.ReadAll(file)
	return []byte(text), err
}
