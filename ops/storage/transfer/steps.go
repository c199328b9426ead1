package transfer

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/storage"
)

// occupied tells whether a copy is known to replace something.
func (r *run) occupied(step Step) bool {
	if !step.To.IsLocal() {
		return step.seen != nil && *step.seen != 0
	}
	info, err := os.Lstat(r.Env.Path(step.To.Path))
	return err == nil && step.To.Path != Stream && info.Mode()&(os.ModeDevice|os.ModeNamedPipe) == 0
}

func (r *run) copy(ctx context.Context, step Step) (err error) {
	if step.Item.Size >= largeSize {
		r.large <- struct{}{}
		defer func() { <-r.large }()
	}
	renamed := false
	if step.To.IsLocal() {
		err = r.download(ctx, step)
	} else {
		renamed, err = r.write(ctx, step)
	}
	if err != nil || step.Verb != Move || renamed || step.Item.isStream {
		return err
	}
	return r.delete(ctx, step, storage.Condition{})
}

// write makes an object, and says whether the source is gone with that.
func (r *run) write(ctx context.Context, step Step) (renamed bool, err error) {
	w := storage.Write{To: step.To.URL, Attributes: r.Attributes, Condition: r.Condition, Seen: step.seen, Moved: func(bytes int64) { r.tally.Bytes.Add(bytes) }}
	if r.NoClobber {
		w.Condition.Generation = new(int64)
	}
	if step.modified != 0 {
		w.Metadata = merged(w.Metadata, map[string]string{modifiedKey: strconv.FormatInt(step.modified, 10)})
	}
	var created storage.Object
	if step.Verb == Move && r.Rename && !step.version && step.Item.Bucket == w.To.Bucket {
		created, err = r.Storage.Move(ctx, w, step.Item.Object)
		renamed = !storage.IsNotFound(err) && !rest.IsStatus(err, http.StatusBadRequest) // so say servers that lack the method
	}
	switch {
	case renamed:
	case step.Item.Path != "":
		created, err = r.upload(ctx, w, step.Item)
	default:
		original := step.Item.Raw
		if r.ReplaceMetadata {
			original = original.Without("metadata")
		}
		w.Attributes = inherit(w.Attributes, original)
		created, err = r.Storage.Copy(ctx, w, step.Item.Object)
	}
	if r.NoClobber && rest.IsStatus(err, http.StatusPreconditionFailed) {
		return false, errSkipped
	}
	if err == nil && r.Created != nil {
		r.Created(created)
	}
	return renamed, err
}

// inherit gives a copy those attributes of its original that were not asked for.
func inherit(asked storage.Attributes, original resource.Resource) storage.Attributes {
	for field, value := range map[string]*string{
		"contentType": &asked.ContentType, "cacheControl": &asked.CacheControl, "contentDisposition": &asked.ContentDisposition,
		"contentEncoding": &asked.ContentEncoding, "contentLanguage": &asked.ContentLanguage, "customTime": &asked.CustomTime,
	} {
		*value = cmp.Or(*value, original.Text(field))
	}
	metadata := map[string]string{}
	for key, value := range original.Get("metadata").Map() {
		metadata[key] = value.Str
	}
	asked.Metadata = merged(metadata, asked.Metadata)
	return asked
}

func merged(earlier, later map[string]string) map[string]string {
	all := map[string]string{}
	maps.Copy(all, earlier)
	maps.Copy(all, later)
	return all
}

func (r *run) upload(ctx context.Context, w storage.Write, item Item) (storage.Object, error) {
	content := r.Stdin
	if item.Path != Stream {
		file, err := os.Open(r.Env.Path(item.Path))
		if err != nil {
			return storage.Object{}, err
		}
		defer file.Close()
		content = file
	}
	if !item.isStream {
		w.ContentType = cmp.Or(w.ContentType, contentType(item.Path))
	}
	if r.Gzip != nil && r.Gzip(item.Path) {
		if w.ContentEncoding = "gzip"; !strings.Contains(w.CacheControl, "no-transform") {
			w.CacheControl = strings.TrimPrefix(w.CacheControl+", no-transform", ", ")
		}
		packed := pack(content)
		defer packed.Close()
		return r.Storage.Upload(ctx, w, packed)
	}
	file, isFile := content.(*os.File)
	if !isFile || item.isStream {
		return r.Storage.Upload(ctx, w, content)
	}
	info, err := file.Stat() // the file may have grown since the plan was made
	if err != nil {
		return storage.Object{}, err
	}
	if info.Size() == 0 { // so say the files of /proc, whatever they hold
		return r.Storage.Upload(ctx, w, file)
	}
	return r.Storage.UploadFile(ctx, w, file, info.Size())
}

func pack(content io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		packer := gzip.NewWriter(writer)
		_, err := io.Copy(packer, content)
		writer.CloseWithError(cmp.Or(err, packer.Close()))
	}()
	return reader
}

// delete removes the file or the version that the plan found, and no later one.
func (r *run) delete(ctx context.Context, step Step, condition storage.Condition) error {
	item := step.Item
	switch {
	case item.Path != "":
		path := r.Env.Path(item.Path)
		if info, err := os.Stat(path); err == nil && (info.Size() != item.Size || info.ModTime().Unix() != item.Modified) {
			return errors.New("the file changed meanwhile, so it was kept")
		}
		return unlessAbsent(os.Remove(path))
	case item.IsBucket():
		return r.Storage.DeleteBucket(ctx, item.Bucket)
	case !step.version:
		condition.Generation = cmp.Or(condition.Generation, &step.Item.Generation)
		item.Generation = 0
	}
	if err := r.Storage.Delete(ctx, item.URL, condition); !storage.IsNotFound(err) {
		return err
	}
	return nil // someone else was quicker
}

func (r *run) stamp(ctx context.Context, step Step) error {
	if step.Item.Path != "" {
		return os.Chtimes(r.Env.Path(step.Item.Path), time.Time{}, time.Unix(step.modified, 0))
	}
	return r.Storage.Update(ctx, step.Item.Object, resource.Empty.WithText("metadata."+modifiedKey, strconv.FormatInt(step.modified, 10)))
}
