package shape

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/value"
	"github.com/gcops/gcops/ops/resource"
)

// equalities are the terms KEY=TEXT that the server takes as a search for a word, and so finds shop in shop-2.
func (f *serverFilter) equalities() (terms []filter.Node) {
	if f == nil {
		return nil
	}
	if f.equality != nil && !f.negated {
		terms = append(terms, *f.equality)
	}
	for _, part := range f.parts {
		terms = append(terms, part.equalities()...)
	}
	return terms
}

// exactly drops the rows in which the server found a term's text only as part of the value.
func exactly(c *cli.Call, terms []filter.Node, rows resource.Stream) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		var dropped filter.LeftOut
		defer dropped.Warn(c.Warn, `"=" means the whole value or the end of a URL; write ":" to search for a word`)
		for row, err := range rows {
			parsed := value.Parse(string(row))
			if err == nil && slices.ContainsFunc(terms, func(term filter.Node) bool { return differs(term.Key.Get(parsed), term.Operands[0]) }) {
				dropped.Add(parsed)
			} else if !yield(row, err) {
				return
			}
		}
	}
}

// differs leaves to the server whatever is neither text nor a list.
func differs(found value.Value, text string) bool {
	if found.Kind() == value.String {
		endsAURL := strings.HasPrefix(found.Text(), "https://") && strings.HasSuffix(found.Text(), "/"+text)
		return found.Text() != text && !endsAURL
	}
	for item := range found.Items {
		if !item.IsNull() && !differs(item, text) {
			return false
		}
	}
	return found.Kind() == value.List
}
