package work

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// Span is a range of bytes whose Start, if negative, counts from the end. The zero value is all.
type Span storage.Range

// ParseSpan reads FIRST-LAST, FIRST- and -COUNT.
func ParseSpan(text string) (Span, error) {
	before, after, isRange := strings.Cut(text, "-")
	first, firstErr := strconv.ParseUint(before, 10, 62)
	last, lastErr := strconv.ParseUint(after, 10, 62)
	switch {
	case text == "-":
		return Span{}, nil
	case firstErr == nil && lastErr == nil && first <= last:
		return Span{int64(first), int64(last) + 1}, nil
	case firstErr == nil && isRange && after == "":
		return Span{Start: int64(first)}, nil
	case before == "" && lastErr == nil && last > 0:
		return Span{Start: -int64(last)}, nil
	default:
		return Span{}, fmt.Errorf("%q is not a range of bytes such as 0-99, 100- or -50", text)
	}
}

// Cat prints the stored bytes of the arguments.
func Cat(c *cli.Call, span Span, headings bool) error {
	return EachObject(c, storage.Search{Fields: storage.Contents}, func(object storage.Object) error {
		if headings {
			c.Status("==> %s <==", object.Live())
		}
		if span == (Span{}) {
			return c.Storage.Download(c, c.Data(), object)
		}
		part := storage.Range(span)
		if part.Start < 0 {
			part.Start = max(object.Size+part.Start, 0)
		}
		if part.Start >= object.Size {
			return nil
		}
		_, err := c.Storage.ReadObject(c, c.Data(), object, part)
		return err
	})
}

// EachObject visits the objects that the arguments match, in order. An argument that matches none is an error at the end.
func EachObject(c *cli.Call, search storage.Search, visit func(storage.Object) error) error {
	urls, err := parseAll(c.Args, InBucket)
	if err != nil {
		return err
	}
	search.Project = c.Project
	var unmatched transfer.NoMatch
	for _, url := range urls {
		matched := false
		for object, err := range c.Storage.Match(c, url, search) {
			if err == nil && !object.IsFolder {
				matched, err = true, visit(object)
			}
			if err != nil {
				return err
			}
		}
		if !matched {
			unmatched = append(unmatched, transfer.Place{URL: url})
		}
	}
	if len(unmatched) > 0 {
		return unmatched
	}
	return nil
}
