package opstest

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// listArchive describes each entry of a zip or a gzipped tar, since two packers never write the same bytes for the same files.
// It is empty for anything else.
func listArchive(content string) string {
	entries, err := listZip(content)
	if err != nil {
		entries, err = listTar(content)
	}
	if err != nil {
		return ""
	}
	slices.Sort(entries)
	return fmt.Sprintf("an archive of %d: %s", len(entries), strings.Join(entries, ", "))
}

func describeEntry(name, mode, content string) string {
	if content != "" {
		content = md5Of(content)[:8]
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", name, mode, content))
}

func listZip(content string) (entries []string, _ error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, err
	}
	for _, file := range archive.File {
		reader, err := file.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(reader)
		if err != nil {
			return nil, err
		}
		entries = append(entries, describeEntry(file.Name, file.Mode().String(), string(data)))
	}
	return entries, nil
}

func listTar(content string) (entries []string, _ error) {
	plain, err := gzip.NewReader(strings.NewReader(content))
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(plain); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, plain) // the checksum comes last
			return entries, err
		}
		data, readErr := io.ReadAll(archive)
		if err = cmp.Or(err, readErr); err != nil {
			return nil, err
		}
		mode := fmt.Sprintf("%s %s", header.FileInfo().Mode(), header.Uname)
		if header.Typeflag == tar.TypeSymlink {
			mode = "-> " + header.Linkname
		}
		entries = append(entries, describeEntry(header.Name, mode, string(data)))
	}
}
