package work

import (
	"bufio"
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output"
	"github.com/gcops/gcops/ops/storage"
)

// Style is what `ls` and `du` have in common.
type Style struct {
	Gsutil   bool // lay it out as gsutil does, not as gcloud
	Versions bool
	Readable bool // sizes have units
}

func (s Style) size(bytes int64) string {
	if s.Readable {
		return s.readableSize(bytes)
	}
	return strconv.FormatInt(bytes, 10)
}

func (s Style) readableSize(bytes int64) string {
	if s.Gsutil {
		return SpacedSize(bytes)
	}
	return tightSize(bytes)
}

func (s Style) url(object storage.Object) string {
	if s.Versions {
		return object.String()
	}
	return object.Live().String()
}

// patterns are the arguments as URLs, or with none that of all buckets.
func patterns(c *cli.Call) ([]storage.URL, error) {
	if len(c.Args) == 0 {
		return []storage.URL{{}}, nil
	}
	return parseAll(c.Args, storage.ParseURL)
}

// buffered runs print with a writer that keeps its first error, which is returned here.
func buffered(c *cli.Call, write func(*bufio.Writer) error) error {
	out := bufio.NewWriterSize(c.Data(), 64<<10)
	return cmp.Or(write(out), out.Flush())
}

// tree is a folder with everything below it, from one listing and not one for each folder.
type tree struct {
	folder  storage.URL
	objects []storage.Object // by name
}

func readTree(c *cli.Call, folder storage.URL, listing storage.Listing) (tree, error) {
	objects, err := storage.Collect(c.Storage.List(c, folder, listing))
	return tree{folder, objects}, err
}

// split gives the objects that lie directly in the folder, and its subfolders.
func (t tree) split() (direct []storage.Object, below []tree) {
	for rest := t.objects; len(rest) > 0; {
		name, _, nested := strings.Cut(strings.TrimPrefix(rest[0].Name, t.folder.Name), "/")
		if !nested {
			direct, rest = append(direct, rest[0]), rest[1:]
			continue
		}
		folder, count := storage.URL{Bucket: t.folder.Bucket, Name: t.folder.Name + name + "/"}, 1
		for count < len(rest) && strings.HasPrefix(rest[count].Name, folder.Name) {
			count++
		}
		below, rest = append(below, tree{folder, rest[:count]}), rest[count:]
	}
	return direct, below
}

// FixedLayout is the Display of a command whose output takes no format.
func FixedLayout(_ *cli.Call, options *output.Options) error {
	if options.Format != "" {
		return cli.Rejected(errors.New("this command takes no --format; `storage objects list` and `storage buckets list` do"))
	}
	return nil
}
