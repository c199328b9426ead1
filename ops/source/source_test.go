package source_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gcops/gcops/ops/source"
)

// plant makes files. A content of "-> TARGET" makes a link.
func plant(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func choose(t *testing.T, dir string) *source.Tree {
	t.Helper()
	tree, err := source.Choose(t.Context(), dir, source.Ignoring{})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// Under gcloud, the byte order mark and the space each let the secret through.
func TestIgnoreFilesAsUsersSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain": "secrets/\n", "CRLF": "secrets/\r\nx\r\n", "CR": "secrets/\rx\r", "mark": "\ufeffsecrets/\n", "space": "secrets/ \n",
		"UTF-16": "\xff\xfes\x00e\x00c\x00r\x00e\x00t\x00s\x00/\x00", "included": "#!include:more \n",
	} {
		tree := choose(t, plant(t, map[string]string{".gcloudignore": text, "more": "secrets", "secrets/key": "", "main.go": ""}))
		if tree.Has("secrets/key") || !tree.Has("main.go") {
			t.Errorf("%s: chose %v", name, tree.Entries)
		}
	}
}

func TestAnIgnoreFileThatCannotBeFollowedIsAnError(t *testing.T) {
	for name, c := range map[string]struct{ text, file string }{
		"named and missing": {file: "absent"}, "broken link": {text: "-> absent"}, "missing inclusion": {text: "#!include:absent"},
		"inclusion from elsewhere": {text: "#!include:../x"}, "two encodings": {text: "a\nk\x00e\x00y\x00"}, "too large": {text: strings.Repeat("a\n", 1<<20)},
	} {
		if _, err := source.Choose(t.Context(), plant(t, map[string]string{".gcloudignore": c.text}), source.Ignoring{File: c.file}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestManyWildcardsStayQuick(t *testing.T) {
	deep := strings.Repeat("a/", 60) + "file"
	if tree := choose(t, plant(t, map[string]string{".gcloudignore": strings.Repeat("**/a/", 30) + "b", deep: ""})); !tree.Has(deep) {
		t.Error("the file was left out")
	}
}

func TestArchivesHoldTheTree(t *testing.T) {
	noise := make([]byte, 1<<20) // several blocks, which are packed side by side
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	long := strings.Repeat("é", 80) + ".txt"
	tree := choose(t, plant(t, map[string]string{"d/noise": string(noise), long: "text", "link": "-> " + long, "broken": "-> absent", "dirlink": "-> d"}))
	for format, want := range map[source.Format]map[string]string{
		source.TarGz: {"d/": "", "d/noise": string(noise), long: "text", "link": "-> " + long, "dirlink": "-> d"},
		source.Zip:   {"d/": "", "d/noise": string(noise), long: "text", "link": "text", "dirlink/": ""},
	} {
		packed, err := io.ReadAll(tree.Open(t.Context(), format))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := unpack(packed, format); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s holds %.20q: %v", format, got, err)
		}
		if again, _ := io.ReadAll(tree.Open(t.Context(), format)); !bytes.Equal(again, packed) {
			t.Errorf("%s: packing again gave other bytes", format)
		}
	}
}

func TestAFileThatVanishesFailsTheStream(t *testing.T) {
	tree := choose(t, plant(t, map[string]string{"a": "", "b": ""}))
	if err := os.Remove(filepath.Join(tree.Dir, "b")); err != nil {
		t.Fatal(err)
	}
	for _, format := range []source.Format{source.TarGz, source.Zip} {
		if _, err := io.ReadAll(tree.Open(t.Context(), format)); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func unpack(packed []byte, format source.Format) (map[string]string, error) {
	if format == source.Zip {
		return unzip(packed)
	}
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for archive := tar.NewReader(plain); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		content, _ := io.ReadAll(archive)
		if files[header.Name] = string(content); header.Linkname != "" {
			files[header.Name] = "-> " + header.Linkname
		}
	}
}

func unzip(packed []byte) (map[string]string, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for _, file := range archive.File {
		reader, err := file.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(reader)
		if files[file.Name] = string(content); err != nil {
			return nil, err
		}
	}
	return files, nil
}
