package module

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newRelease has a tarball for darwin_amd64, a zip for windows_amd64, and a folder for windows_arm64.
func newRelease(t *testing.T, version string) Release {
	t.Helper()
	holding := func(program string) fs.FS {
		return fstest.MapFS{program: {Data: []byte(version)}, "NOTICES": {Data: []byte("notices")}, "completions/gcops": {}}
	}
	var tarball, zipped bytes.Buffer
	compressed := gzip.NewWriter(&tarball)
	tarWriter, zipWriter := tar.NewWriter(compressed), zip.NewWriter(&zipped)
	must(t, tarWriter.AddFS(holding("gcops")))
	must(t, tarWriter.Close())
	must(t, compressed.Close())
	must(t, zipWriter.AddFS(holding("gcops.exe")))
	must(t, zipWriter.Close())

	dir, sums := t.TempDir(), ""
	for name, content := range map[string][]byte{"_darwin_amd64.tar.gz": tarball.Bytes(), "_windows_amd64.zip": zipped.Bytes()} {
		must(t, os.WriteFile(filepath.Join(dir, "gcops_"+version+name), content, 0o600))
		sums += fmt.Sprintf("%x  gcops_%s\r\n", sha256.Sum256(content), version+name)
	}
	must(t, os.WriteFile(filepath.Join(dir, "checksums.txt"), []byte(sums), 0o600))
	must(t, os.CopyFS(filepath.Join(dir, "gcops_"+version+"_windows_arm64"), holding("gcops.exe")))
	return Release{dir, version}
}

var others = slices.DeleteFunc([]Platform{"darwin_amd64", "windows_amd64", "windows_arm64"}, func(p Platform) bool { return p == Host })

func install(dir string, release Release, wanted ...Platform) error {
	files, err := Files(dir, wanted, release, nil)
	if err != nil {
		return err
	}
	return Write(dir, files)
}

func expectVersion(t *testing.T, dir, want string) {
	t.Helper()
	for _, platform := range others {
		if got, err := os.ReadFile(filepath.Join(dir, platform.Binary())); string(got) != want {
			t.Errorf("%s is %q, want %s: %v", platform, got, want, err)
		}
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAnUpgradeReplacesEveryBinaryOrNone(t *testing.T) {
	dir := filepath.Join(t.TempDir(), Name)
	must(t, install(dir, newRelease(t, "1"), others...))
	expectVersion(t, dir, "1")
	must(t, os.Rename(filepath.Join(dir, Template), filepath.Join(dir, formerTemplate)))

	expectError(t, install(dir, Release{Version: "2"}, Host), "name its directory with --from")
	expectError(t, install(dir, Release{newRelease(t, "1").Dir, "2"}, Host), "must be of this gcops's version")
	if expectVersion(t, dir, "1"); IsCurrent(dir) {
		t.Error("a refused upgrade wrote a file")
	}

	must(t, install(dir, newRelease(t, "2"), Host))
	if expectVersion(t, dir, "2"); !IsCurrent(dir) || exists(filepath.Join(dir, formerTemplate)) || !exists(filepath.Join(dir, "NOTICES")) {
		t.Error("the module's files are not the new ones")
	}
	must(t, install(dir, Release{Version: "2"}, Host))
	if got := PlatformsAt(dir); len(got) != len(others)+1 {
		t.Errorf("the platforms are %s", got)
	}
}

func TestADamagedArchiveIsRefused(t *testing.T) {
	release := newRelease(t, "1")
	must(t, os.Truncate(filepath.Join(release.Dir, "gcops_1_darwin_amd64.tar.gz"), 100))
	_, err := release.files("darwin_amd64")
	expectError(t, err, "checksums.txt does not have its sum")
	must(t, os.Remove(filepath.Join(release.Dir, "checksums.txt")))
	_, err = release.files("darwin_amd64")
	expectError(t, err, "download it again")
}

func TestAnotherDirectoryIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.tf"), nil, 0o600))
	expectError(t, install(dir, Release{}, Host), "is not the gcops module")
}
