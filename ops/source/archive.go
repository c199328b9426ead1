package source

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/pgzip"
)

// Format is a kind of archive, named by its files' suffix.
type Format string

// The formats. A tar keeps links as links. A zip holds what a link to a file leads to, and leaves a linked directory empty.
const (
	TarGz Format = ".tgz"
	Zip   Format = ".zip"
)

const (
	level      = 2 // packs faster than most networks send, and nearly as small as the usual level
	bufferSize = 256 << 10
)

// Pack writes the archive. The same files give the same bytes.
func (t *Tree) Pack(to io.Writer, format Format) error {
	if format == Zip {
		return t.packZip(to)
	}
	return t.packTarGz(to)
}

// Open is Pack as a stream, which packs as it is read and until the context ends. A failure to pack is a failure to read.
func (t *Tree) Open(ctx context.Context, format Format) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { reader.CloseWithError(context.Cause(ctx)) })
	go func() { writer.CloseWithError(t.Pack(writer, format)) }()
	return reader
}

func (t *Tree) packTarGz(to io.Writer) error {
	const mostCores = 8 // each costs some megabytes
	packer, _ := pgzip.NewWriterLevel(to, level)
	_ = packer.SetConcurrency(bufferSize, 2*min(runtime.GOMAXPROCS(0), mostCores))
	archive, buffer := tar.NewWriter(packer), make([]byte, bufferSize)
	for _, entry := range t.Entries {
		if err := t.addToTar(archive, entry, buffer); err != nil {
			_ = packer.Close() // ends its goroutines
			return err
		}
	}
	return errors.Join(archive.Close(), packer.Close())
}

func (t *Tree) addToTar(archive *tar.Writer, entry Entry, buffer []byte) error {
	path, target := t.path(entry.Name), ""
	info, err := os.Lstat(path)
	if err == nil && entry.isLink() {
		target, err = os.Readlink(path)
	}
	if err != nil {
		return err
	}
	header, err := tar.FileInfoHeader(ownedByRoot{info}, filepath.ToSlash(target))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if header.Name, header.Uid, header.Gid = entry.Name, 0, 0; info.IsDir() {
		header.Name += "/"
	}
	header.ModTime = header.ModTime.Truncate(time.Second) // rounding could put it in the future
	if err := archive.WriteHeader(header); err != nil || !info.Mode().IsRegular() {
		return err
	}
	return copyFile(archive, path, info.Size(), buffer)
}

// ownedByRoot spares the search for the owner's name.
type ownedByRoot struct{ os.FileInfo }

func (ownedByRoot) Uname() (string, error) { return "root", nil }
func (ownedByRoot) Gname() (string, error) { return "root", nil }

func (t *Tree) packZip(to io.Writer) error {
	buffered := bufio.NewWriterSize(to, bufferSize)
	archive, buffer := zip.NewWriter(buffered), make([]byte, bufferSize)
	packer, _ := flate.NewWriter(nil, level)
	archive.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		packer.Reset(to)
		return packer, nil
	})
	for _, entry := range t.Entries {
		if err := t.addToZip(archive, entry, buffer); err != nil {
			return err
		}
	}
	return cmp.Or(archive.Close(), buffered.Flush())
}

func (t *Tree) addToZip(archive *zip.Writer, entry Entry, buffer []byte) error {
	path := t.path(entry.Name)
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: entry.Name, Method: zip.Deflate, Modified: info.ModTime().UTC()}
	if earliest := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC); header.Modified.Before(earliest) {
		header.Modified = earliest // a zip has no earlier dates, and Nix and Bazel give files the year 1970
	}
	if header.SetMode(info.Mode()); info.IsDir() {
		header.Name += "/"
	} else if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is no ordinary file, so a zip cannot hold it; list it in %s", path, ignoreFile)
	}
	content, err := archive.CreateHeader(header)
	if err != nil || info.IsDir() {
		return err
	}
	return copyFile(content, path, info.Size(), buffer)
}

// copyFile copies as many bytes as the file had when its header was written.
func copyFile(to io.Writer, path string, size int64, buffer []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("%w; make it readable, or list it in %s", err, ignoreFile)
	}
	defer file.Close()
	copied, err := io.CopyBuffer(to, io.LimitReader(file, size), buffer)
	if err == nil && copied < size {
		return fmt.Errorf("%s shrank while it was being packed; run the command again once it is written", path)
	}
	return err
}
