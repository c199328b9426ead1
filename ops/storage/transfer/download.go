package transfer

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A download is written to a draft beside its place, and takes that place only when it is whole and checked.
const draftPrefix, draftSuffix = ".gcops-", ".part"

func isDraft(name string) bool {
	return strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftSuffix)
}

func (r *run) download(ctx context.Context, step Step) error {
	if step.To.Path == Stream {
		return r.Storage.Download(ctx, counted{Writer: r.Stdout, total: &r.tally.Bytes}, step.Item.Object)
	}
	if strings.HasSuffix(step.Item.Object.Name, "/") && step.root != "" {
		return errors.New("its name ends in a slash; copy it alone, to a name of your choice")
	}
	path := r.Env.Path(step.To.Path)
	if err := r.makeDirectory(step.root, filepath.Dir(path)); err != nil {
		return err
	}
	existing, err := os.Stat(path)
	if err == nil && step.root == "" && fileItem("", existing).isStream {
		return r.downloadInPlace(ctx, step, path)
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()+draftSuffix), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	if existing != nil {
		err = draft.Chmod(existing.Mode().Perm()) // a private file stays private
	}
	if err == nil {
		err = r.fill(ctx, draft, step.Item)
	}
	if err = cmp.Or(err, draft.Close()); err == nil && step.modified != 0 {
		err = os.Chtimes(draft.Name(), time.Time{}, time.Unix(step.modified, 0))
	}
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

// downloadInPlace writes to a pipe or a device.
func (r *run) downloadInPlace(ctx context.Context, step Step, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return cmp.Or(r.Storage.Download(ctx, counted{Writer: file, total: &r.tally.Bytes}, step.Item.Object), file.Close())
}

func (r *run) fill(ctx context.Context, file *os.File, item Item) error {
	if !item.Gzipped || r.KeepGzipped {
		return r.Storage.DownloadAt(ctx, counted{WriterAt: file, total: &r.tally.Bytes}, item.Object)
	}
	packed, writer := io.Pipe()
	defer packed.Close()
	go func() {
		writer.CloseWithError(r.Storage.Download(ctx, counted{Writer: writer, total: &r.tally.Bytes}, item.Object))
	}()
	unpacked, err := gzip.NewReader(packed)
	if err == nil {
		_, err = io.Copy(file, unpacked)
	}
	if errors.Is(err, gzip.ErrHeader) {
		return fmt.Errorf("it is marked as packed, and is not: %w", err)
	}
	return err
}

// makeDirectory makes each directory once. Below root it follows no link that leads outside, where a name could not go.
func (r *run) makeDirectory(root, dir string) error {
	once, _ := r.directories.LoadOrStore(dir, sync.OnceValue(func() error {
		top := dir
		if root != "" {
			top = r.Env.Path(root)
		}
		below, err := filepath.Rel(top, dir)
		if err = cmp.Or(err, os.MkdirAll(top, 0o777)); err != nil || below == "." {
			return err
		}
		confined, err := os.OpenRoot(top)
		if err != nil {
			return err
		}
		defer confined.Close()
		return confined.MkdirAll(below, 0o777)
	}))
	return once.(func() error)()
}

// counted adds what is written, in either way, to a total.
type counted struct {
	io.Writer
	io.WriterAt
	total *atomic.Int64
}

func (c counted) Write(p []byte) (int, error) {
	c.total.Add(int64(len(p)))
	return c.Writer.Write(p)
}

func (c counted) WriteAt(p []byte, offset int64) (int, error) {
	c.total.Add(int64(len(p)))
	return c.WriterAt.WriteAt(p, offset)
}
