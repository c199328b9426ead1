package work

import (
	"bufio"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// Usage is the options of `du`.
type Usage struct {
	Style
	Summarize, Total bool
	ZeroTerminated   bool
	Exclude          []string // patterns for whole URLs
	ExcludeFile      string   // holds more of them
}

// counter is one run of `du`.
type counter struct {
	Usage
	out      *bufio.Writer
	excluded []*regexp.Regexp
}

// Print adds up the sizes under the arguments.
func (u Usage) Print(c *cli.Call) error {
	urls, err := patterns(c)
	if err != nil {
		return err
	}
	if u.ExcludeFile != "" {
		more, err := Lines(c, u.ExcludeFile)
		if u.Exclude = append(u.Exclude, more...); err != nil {
			return err
		}
	}
	excluded, err := parseAll(u.Exclude, storage.Pattern)
	if err != nil {
		return err
	}
	return buffered(c, func(out *bufio.Writer) error {
		count, total := counter{u, out, excluded}, int64(0)
		for _, url := range urls {
			bytes, err := count.under(c, url)
			if total += bytes; err != nil {
				return err
			}
		}
		if u.Total {
			count.line(total, "total")
		}
		return nil
	})
}

func (u counter) under(c *cli.Call, url storage.URL) (total int64, err error) {
	matched := url.Bucket == "" || u.Gsutil // to which nothing is 0 bytes
	for match, err := range c.Storage.Match(c, url, storage.Search{Fields: storage.Names, Versions: u.Versions, Project: c.Project}) {
		bytes := int64(0)
		if matched = true; err == nil {
			bytes, err = u.measure(c, match)
		}
		if total += bytes; err != nil {
			return 0, err
		}
		if u.Summarize && match.IsBucket() {
			u.line(bytes, storage.Scheme+match.Bucket)
		}
	}
	if !matched {
		return 0, transfer.NoMatch{{URL: url}}
	}
	if u.Summarize && url.Name != "" {
		u.line(total, url.String())
	}
	return total, nil
}

func (u counter) measure(c *cli.Call, match storage.Object) (bytes int64, err error) {
	listing := storage.Listing{Fields: storage.Names, Versions: u.Versions}
	switch {
	case !match.IsFolder:
		return u.object(match), nil
	case !u.Summarize:
		all, err := readTree(c, match.URL, listing)
		if err != nil {
			return 0, err
		}
		return u.tree(all), nil
	}
	for object, err := range c.Storage.List(c, match.URL, listing) {
		if err != nil {
			return 0, err
		}
		bytes += u.object(object)
	}
	return bytes, nil
}

func (u counter) tree(t tree) (bytes int64) {
	if u.excludes(t.folder.String()) {
		return 0
	}
	direct, below := t.split()
	for _, object := range direct {
		bytes += u.object(object)
	}
	for _, subtree := range below {
		bytes += u.tree(subtree)
	}
	if !t.folder.IsBucket() {
		u.line(bytes, t.folder.String())
	}
	return bytes
}

func (u counter) object(object storage.Object) int64 {
	if len(u.excluded) > 0 && u.excludes(object.Live().String()) {
		return 0
	}
	if !u.Summarize {
		u.line(object.Size, u.url(object))
	}
	return object.Size
}

// excludes tells whether a pattern matches the URL or a folder above it.
func (u counter) excludes(url string) bool {
	for ; len(url) > len(storage.Scheme); url = url[:strings.LastIndexByte(url[:len(url)-1], '/')+1] {
		if slices.ContainsFunc(u.excluded, func(pattern *regexp.Regexp) bool { return pattern.MatchString(url) }) {
			return true
		}
	}
	return false
}

func (u counter) line(bytes int64, name string) {
	end := "\n"
	if u.ZeroTerminated {
		end = "\x00"
	}
	fmt.Fprintf(u.out, "%-13s%s%s", u.size(bytes), name, end)
}
