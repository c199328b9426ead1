// Package module is the Terraform module, and what writes it into a configuration.
package module

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Name is the module's directory within a configuration.
const Name = "gcops"

//go:embed files
var embedded embed.FS

// attributes keep git from changing the line ends of what a machine runs.
const attributes = "shims/* text eol=lf\nbinary/gcops_* binary\n"

// File is one of the module's files.
type File struct {
	Path    string // from the module's directory, with slashes
	Content []byte
}

func (f File) mode() fs.FileMode {
	if strings.HasPrefix(f.Path, "shims/") || strings.HasPrefix(f.Path, binaryPrefix) {
		return 0o755
	}
	return 0o644
}

// StandIn is a program whose place gcops takes, with the words that it puts before the arguments.
type StandIn struct {
	Name  string
	Words []string
}

// Files are what dir needs in order to hold this gcops's module, for the wanted platforms and those that it has.
func Files(dir string, wanted []Platform, release Release, standIns []StandIn) ([]File, error) {
	if entries, err := os.ReadDir(dir); exists(dir) && (err != nil || len(entries) > 0) && !IsAt(dir) {
		return nil, fmt.Errorf("%s exists and is not the gcops module; move it, or choose another directory", dir)
	}
	files, err := binaries(dir, wanted, release)
	if err != nil {
		return nil, err
	}
	sources, err := sources(standIns)
	files = append(files, sources...)
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path }), err
}

func binaries(dir string, wanted []Platform, release Release) (files []File, err error) {
	own, err := own()
	if err != nil {
		return nil, err
	}
	// If this very binary wrote the module, the others are of its version already.
	present := PlatformsAt(dir)
	vendored, _ := os.ReadFile(filepath.Join(dir, Host.Binary()))
	current := release.Dir == "" && bytes.Equal(vendored, own[0].Content)
	for _, platform := range platforms {
		switch isPresent := slices.Contains(present, platform); {
		case !isPresent && !slices.Contains(wanted, platform):
		case platform == Host:
			files = append(files, own...)
		case !isPresent || !current:
			other, err := release.files(platform)
			if err != nil {
				return nil, err
			}
			files = append(files, other...)
		}
	}
	return files, nil
}

func sources(standIns []StandIn) ([]File, error) {
	files := []File{{".gitattributes", []byte(attributes)}}
	for _, each := range standIns {
		// These are scripts, since a module's archive does not keep links. Under `bash gcloud`, $0 is a bare name.
		line := slices.Concat([]string{`self=$(command -v "$0")` + "\n" + `exec /bin/sh "${self%/*}/gcops"`}, each.Words, []string{`"$@"`})
		files = append(files, File{"shims/" + each.Name, []byte("#!/bin/sh\n" + strings.Join(line, " ") + "\n")})
	}
	err := fs.WalkDir(embedded, "files", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := embedded.ReadFile(path)
		files = append(files, File{strings.TrimPrefix(path, "files/"), content})
		return err
	})
	return files, err
}

// Template tells a provisioner how to run the vendored gcops.
const Template = "binary/interpreter.tftpl"

// formerTemplate marks a module from before Template.
const formerTemplate = "binary/path.tftpl"

// IsCurrent tells whether dir holds a module that has the outputs and the template of this one.
func IsCurrent(dir string) bool { return exists(filepath.Join(dir, Template)) }

// IsAt tells whether dir holds the module, of any version.
func IsAt(dir string) bool { return IsCurrent(dir) || exists(filepath.Join(dir, formerTemplate)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
