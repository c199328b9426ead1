package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/storage"
)

// Staging is the folder in Cloud Storage from which a build fetches its source.
type Staging struct {
	Storage *storage.Client
	Folder  storage.URL
}

// ErrForeignBucket means that a bucket with the expected name belongs to another project, whose owners could read the source.
var ErrForeignBucket = errors.New("the bucket belongs to another project")

// Ensure makes the bucket where it is missing, with the given settings.
func (s Staging) Ensure(ctx context.Context, project string, settings resource.Resource) error {
	_, err := s.Storage.Bucket(ctx, s.Folder.Bucket, storage.NoACL)
	if rest.IsStatus(err, http.StatusForbidden) {
		return nil // the right to add objects does not include the right to see the bucket
	}
	if storage.IsNotFound(err) {
		if _, err = s.Storage.CreateBucket(ctx, project, s.Folder.Bucket, settings); rest.IsStatus(err, http.StatusConflict) {
			return nil // a parallel run made it
		}
	}
	return err
}

// EnsureOwn is Ensure for a name that anyone could guess and take first. The bucket must be the project's.
func (s Staging) EnsureOwn(ctx context.Context, project string, settings resource.Resource) error {
	if owned, err := s.isOwnedBy(ctx, project); owned || err != nil {
		return err
	}
	_, err := s.Storage.CreateBucket(ctx, project, s.Folder.Bucket, settings)
	if !rest.IsStatus(err, http.StatusConflict) {
		return err
	}
	if owned, err := s.isOwnedBy(ctx, project); owned || err != nil {
		return err
	}
	return fmt.Errorf("gs://%s: %w", s.Folder.Bucket, ErrForeignBucket)
}

func (s Staging) isOwnedBy(ctx context.Context, project string) (bool, error) {
	for bucket, err := range s.Storage.Buckets(ctx, project, s.Folder.Bucket, storage.NoACL) {
		if err != nil || bucket.Text("name") == s.Folder.Bucket {
			return err == nil, err
		}
	}
	return false, nil
}

// NewName is a name that no other run takes, in gcloud's form: the time, a random number and the suffix.
func NewName(suffix string) string {
	now := time.Now()
	return fmt.Sprintf("%d.%06d-%s%s", now.Unix(), now.Nanosecond()/1000, strings.ReplaceAll(uuid.NewString(), "-", ""), suffix)
}

// PutTree packs and uploads at once. The name's suffix gives the format.
func (s Staging) PutTree(ctx context.Context, name string, tree *Tree) (storage.Object, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return s.put(name, func(w storage.Write) (storage.Object, error) {
		return s.Storage.Upload(ctx, w, tree.Open(ctx, Format(path.Ext(name))))
	})
}

// PutFile uploads an archive that is already packed.
func (s Staging) PutFile(ctx context.Context, name, archive string) (storage.Object, error) {
	file, err := os.Open(archive)
	if err != nil {
		return storage.Object{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return storage.Object{}, err
	}
	return s.put(name, func(w storage.Write) (storage.Object, error) { return s.Storage.UploadFile(ctx, w, file, info.Size()) })
}

// PutCopy has the server copy an archive, so that a later change to it cannot reach the build.
func (s Staging) PutCopy(ctx context.Context, name string, archive storage.Object) (storage.Object, error) {
	return s.put(name, func(w storage.Write) (storage.Object, error) {
		w.Attributes = storage.Attributes{}
		return s.Storage.Copy(ctx, w, archive)
	})
}

func (s Staging) put(name string, write func(storage.Write) (storage.Object, error)) (storage.Object, error) {
	w := storage.Write{To: s.Folder.Folder(), Condition: storage.Condition{Generation: new(int64)}}
	if w.To.Name, w.ContentType = w.To.Name+name, "application/x-tar"; strings.HasSuffix(name, string(Zip)) {
		w.ContentType = "application/zip"
	}
	written, err := write(w)
	written.URL = storage.URL{Bucket: w.To.Bucket, Name: w.To.Name, Generation: written.Generation} // a dry run's answer has no name
	return written, err
}

// Reference is a staged object as the APIs name it in a storageSource.
func Reference(object storage.Object) resource.Resource {
	return resource.Empty.WithText("bucket", object.Bucket).WithText("object", object.Name).WithText("generation", fmt.Sprint(object.Generation))
}

// IsNewName tells whether a name has the form of NewName's.
func IsNewName(name string) bool {
	return regexp.MustCompile(`^\d+\.\d+-[0-9a-f]{32}`).MatchString(name)
}
