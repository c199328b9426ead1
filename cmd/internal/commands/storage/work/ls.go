package work

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// Listing is the options of `ls`.
type Listing struct {
	Style
	Recursive   bool
	Long, Full  bool
	Etag        bool
	BucketsOnly bool // name a bucket, and not what is in it
	FoldersOnly bool // name a folder, and not what is in it
}

// lister is one run of `ls`.
type lister struct {
	Listing
	c            *cli.Call
	out          *bufio.Writer
	listing      storage.Listing
	count, bytes int64
	spaced       bool // a blank line goes before the next heading
}

// Print lists the arguments.
func (options Listing) Print(c *cli.Call) error {
	urls, err := patterns(c)
	if err != nil {
		return err
	}
	l := &lister{Listing: options, c: c, listing: storage.Listing{Fields: storage.Names, Versions: options.Versions}}
	if l.Long {
		l.listing.Fields += ",timeCreated,metageneration,etag"
	}
	if l.Full {
		l.listing.Fields, l.listing.Projection = storage.AllFields, storage.Full
	}
	return buffered(c, func(out *bufio.Writer) error {
		var unmatched transfer.NoMatch
		l.out = out
		for _, url := range urls {
			matched, err := l.list(url, len(urls) > 1)
			if err != nil {
				return err
			}
			if !matched {
				unmatched = append(unmatched, transfer.Place{URL: url})
			}
			if !l.Gsutil && !matched {
				break
			}
			if !l.Gsutil && !l.namesBuckets(url) {
				l.total()
			}
		}
		if l.Gsutil && l.count > 0 {
			l.total()
		}
		if len(unmatched) > 0 {
			return unmatched
		}
		return nil
	})
}

// Check refuses the full description of a bucket.
func (options Listing) Check(c *cli.Call) error {
	if options.Full && (options.BucketsOnly || len(c.Args) == 0 || slices.Contains(c.Args, storage.Scheme)) {
		return cli.Unsupportedf("gcops has no -L for buckets; `gcloud storage buckets describe` shows their settings")
	}
	return CheckSchemes(c)
}

func (l *lister) namesBuckets(url storage.URL) bool {
	return url.Bucket == "" || l.BucketsOnly && url.IsBucket()
}

func (l *lister) list(url storage.URL, oneOfSeveral bool) (matched bool, err error) {
	if l.Gsutil {
		url.Name = strings.TrimSuffix(url.Name, "/")
	}
	l.spaced = false
	search := storage.Search{Fields: l.listing.Fields, Projection: l.listing.Projection, Versions: l.Versions, Project: l.c.Project}
	next, stop := iter.Pull2(l.c.Storage.Match(l.c, url, search))
	defer stop()
	match, err, matched := next()
	for more, several := matched, false; more && err == nil; several = true {
		var following storage.Object
		var laterErr error
		following, laterErr, more = next()
		err = errors.Join(l.show(url, match, several || more, oneOfSeveral), laterErr)
		match = following
	}
	return matched || url.Bucket == "", err
}

func (l *lister) show(url storage.URL, match storage.Object, severalMatches, severalURLs bool) error {
	switch {
	case l.namesBuckets(url):
		if match.Raw == "" {
			if _, err := l.c.Storage.Bucket(l.c, match.Bucket, storage.NoACL); err != nil {
				return err
			}
		}
		_, err := fmt.Fprintln(l.out, match.URL)
		return err
	case !match.IsFolder, l.FoldersOnly && !match.IsBucket():
		return l.row(match)
	case l.Gsutil && match.IsBucket():
		if severalURLs {
			fmt.Fprintf(l.out, "%s:\n", match.URL)
		}
	case l.Recursive || severalMatches:
		l.heading(match.URL)
	}
	if l.Recursive {
		all, err := readTree(l.c, match.URL, l.listing)
		return cmp.Or(err, l.tree(all))
	}
	shallow := l.listing
	shallow.Shallow = true
	for object, err := range l.c.Storage.List(l.c, match.URL, shallow) {
		if err != nil {
			return err
		}
		if err := l.row(object); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) tree(t tree) error {
	direct, below := t.split()
	for _, object := range direct {
		if err := l.row(object); err != nil {
			return err
		}
	}
	for _, subtree := range below {
		l.heading(subtree.folder)
		if err := l.tree(subtree); err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) heading(folder storage.URL) {
	if l.spaced {
		fmt.Fprintln(l.out)
	}
	fmt.Fprintf(l.out, "%s:\n", folder)
	l.spaced = true
}

func (l *lister) row(object storage.Object) error {
	l.spaced = l.spaced || !l.Gsutil || !l.Recursive
	line := l.url(object)
	switch {
	case object.IsFolder && l.Long && l.Gsutil:
		line = fmt.Sprintf("%33s%s", "", line)
	case object.IsFolder && l.Long:
		line = fmt.Sprintf("%34s%s", "", line)
	case object.IsFolder:
	case l.Full && l.Gsutil:
		line += ":" + gsutilDetails(object.Raw, true)
	case l.Full:
		line += ":" + gcloudDetails(object.Raw)
	case l.Long:
		line = fmt.Sprintf("%10s  %20s  %s", l.size(object.Size), timeAt(object.Raw, "timeCreated", plainTime), line)
		if l.Versions {
			line += "  metageneration=" + object.Raw.Text("metageneration")
		}
		if l.Etag {
			line += "  etag=" + object.Raw.Text("etag")
		}
	}
	if !object.IsFolder {
		l.count, l.bytes = l.count+1, l.bytes+object.Size
	}
	_, err := l.out.WriteString(line + "\n")
	return err
}

func (l *lister) total() {
	if l.Long || l.Full {
		fmt.Fprintf(l.out, "TOTAL: %d objects, %d bytes (%s)\n", l.count, l.bytes, l.readableSize(l.bytes))
	}
	l.count, l.bytes = 0, 0
}
