package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limit is the most that gcops reads from one source, in bytes.
type Limit int64

// The units of limits.
const (
	KiB Limit = 1 << 10
	MiB Limit = 1 << 20
)

func (l Limit) String() string {
	if l < MiB {
		return fmt.Sprintf("%d KiB", l/KiB)
	}
	return fmt.Sprintf("%d MiB", l/MiB)
}

// ErrTooLarge marks input that is past its Limit.
var ErrTooLarge = errors.New("larger than the limit")

// ReadAll reads the bytes as they are, and stops as soon as they are too many.
func (l Limit) ReadAll(r io.Reader) (string, error) {
	content, err := io.ReadAll(io.LimitReader(r, int64(l)+1))
	if int64(len(content)) > int64(l) {
		return "", fmt.Errorf("%w of %s", ErrTooLarge, l)
	}
	// Nothing else refers to the bytes, and a copy of a large page would double it.
	return unsafe.String(unsafe.SliceData(content), len(content)), err
}

// Decoded reads text as editors save it: UTF-8, or whatever a byte order mark says.
func Decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// ReadText reads a text file that a user saved.
func (e Env) ReadText(path string, limit Limit) (string, error) {
	file, err := os.Open(e.Path(path))
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadText(file, limit)
	if errors.Is(err, ErrTooLarge) {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return text, err
}

// ReadText reads text that a user saved or piped.
func ReadText(r io.Reader, limit Limit) (string, error) {
	return limit.ReadAll(Decoded(r))
}

// IsAbsent tells whether err means that there is no such file.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// IsPlainFile tells whether a path can be read again, and by another process. A pipe or a descriptor cannot.
func IsPlainFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && !strings.HasPrefix(path, "/dev/fd/") && path != "/dev/stdin" && !strings.HasPrefix(path, "/proc/")
}

// WritePrivate replaces a file in one step, so that a kill leaves either version whole.
// A symbolic link is followed, and only the owner, who stays the same, can read the result.
// The caller must hold a lock on the file.
func WritePrivate(path string, content []byte) error {
	path, err := FollowLinks(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// With one name for every draft, the next write clears away what a kill left.
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".gcops-draft")
	_ = os.Remove(name)
	draft, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(content)
	if err = errors.Join(err, inheritOwner(draft, path), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// FollowLinks is filepath.EvalSymlinks for a file that need not exist yet.
func FollowLinks(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !IsAbsent(err) {
		return resolved, err
	}
	target, _ := os.Readlink(path)
	if target == "" {
		return path, nil
	}
	if !filepath.IsAbs(target) {
		dir, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return "", err
		}
		target = filepath.Join(dir, target)
	}
	return FollowLinks(target)
}
