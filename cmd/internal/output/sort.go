package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

type sortKey struct {
	key        keypath.Key
	descending bool
}

func parseSortKeys(texts []string) ([]sortKey, error) {
	if len(texts) > keypath.MaxDepth {
		return nil, fmt.Errorf("more than the limit of %d keys", keypath.MaxDepth)
	}
	var keys []sortKey
	for _, text := range texts {
		key, err := keypath.ParseKey(strings.ReplaceAll(strings.TrimLeft(text, "~"), "[]", "[0]"))
		if err != nil {
			return nil, err
		}
		keys = append(keys, sortKey{key, strings.HasPrefix(text, "~")})
	}
	return keys, nil
}

// tableOrder has a table sort its rows again, by its own labels and with numbers as numbers.
func tableOrder(keys []sortKey) string {
	columns := make([]string, len(keys))
	for i, by := range keys {
		if columns[i] = fmt.Sprintf("%s:sort=%d", by.key, i+1); by.descending {
			columns[i] += ":reverse"
		}
	}
	return ":(" + strings.Join(columns, ",") + ")"
}

// sorted compares every value as text, as gcloud does: 10 comes before 9, and a missing key is "None".
func (p *Plan) sorted(rows rowStream) rowStream {
	if len(p.sortBy) == 0 {
		return rows
	}
	type entry struct {
		row     value.Value
		keys    []string
		arrival int
	}
	compare := func(a, b *entry) int {
		for i, by := range p.sortBy {
			if order := strings.Compare(a.keys[i], b.keys[i]); order != 0 {
				if by.descending {
					return -order
				}
				return order
			}
		}
		return a.arrival - b.arrival
	}
	return func(yield func(value.Value, error) bool) {
		var entries []*entry
		for row, err := range rows {
			if err != nil {
				yield(row, err)
				return
			}
			e := &entry{row.Detached(), make([]string, len(p.sortBy)), len(entries)}
			for i, by := range p.sortBy {
				e.keys[i] = by.key.Get(row).String()
			}
			entries = append(entries, e)
		}
		slices.SortFunc(entries, compare)
		var index value.Index
		for _, e := range entries {
			if !yield(index.Over(e.row), nil) {
				return
			}
		}
	}
}
