package output

import (
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// maxFlattened is the limit on the rows from one resource, which multiply with each list.
const maxFlattened = 100_000

// parseFlatten gives the lists to expand, outermost first: a[].b[] is a, then a.b.
func parseFlatten(texts []string) ([]keypath.Key, error) {
	var lists []keypath.Key
	for _, text := range texts {
		key, err := keypath.ParseKey(text)
		if err != nil {
			return nil, err
		}
		var path keypath.Key
		for i, step := range key {
			if step.Kind != keypath.SliceStep {
				path = append(path, step)
			}
			if step.Kind == keypath.SliceStep || i == len(key)-1 {
				lists = append(lists, slices.Clone(path))
			}
		}
	}
	if len(lists) > keypath.MaxDepth {
		return nil, fmt.Errorf("more than the limit of %d lists", keypath.MaxDepth)
	}
	return lists, nil
}

// flattenRow yields a copy of the row for each item of each list, and reports whether to go on.
func flattenRow(row value.Value, lists []keypath.Key, yield func(value.Value, error) bool) bool {
	if len(lists) == 0 {
		return yield(row, nil)
	}
	f := flattener{yield: yield}
	return f.expand(row, lists)
}

type flattener struct {
	yield  func(value.Value, error) bool
	copies int
}

func (f *flattener) expand(row value.Value, lists []keypath.Key) bool {
	if len(lists) == 0 {
		return f.yield(row, nil)
	}
	key := lists[0]
	list := key.Get(row)
	if list.Kind() != value.List {
		return f.expand(list, lists[1:]) // in gcloud it takes the row's place, even when missing
	}
	items := slices.Collect(list.Items)
	replace := replacer(row, key)
	for i, item := range items {
		if replace == nil {
			return f.yield(row, fmt.Errorf("--flatten: %s lies inside another list; put [] after that list's name", key))
		}
		if f.copies++; f.copies > maxFlattened {
			return f.yield(row, fmt.Errorf("--flatten: one resource gives more than the limit of %d rows; flatten fewer lists", maxFlattened))
		}
		if !f.expand(replace(item, items[i+1:]), lists[1:]) {
			return false
		}
	}
	return true
}

// replacer returns a function that copies v with an item in place of the list at key, or nil if
// the key does not lead to one place.
func replacer(v value.Value, key keypath.Key) func(item value.Value, later []value.Value) value.Value {
	if len(key) == 0 {
		return func(item value.Value, _ []value.Value) value.Value { return item }
	}
	step := key[0]
	if v.Kind() == value.List {
		items := slices.Collect(v.Items)
		i, inside := step.Position(len(items))
		if !inside {
			return nil
		}
		inner := replacer(items[i], key[1:])
		if inner == nil {
			return nil
		}
		return func(item value.Value, later []value.Value) value.Value {
			items[i] = inner(item, later)
			return value.ListOf(items)
		}
	}
	member, found := step.Member(v)
	inner := replacer(member.Value, key[1:])
	if !found || inner == nil {
		return nil
	}
	members := v.AppendMembers(make([]value.Member, 0, 32))
	return func(item value.Value, later []value.Value) value.Value {
		if len(key) == 1 && member.Name != step.Name {
			// gcloud files the item under the user's spelling, and leaves the later ones in the list.
			members = value.Set(value.Set(members, member.Name, value.ListOf(later)), step.Name, item)
			return value.MapOf(members)
		}
		return value.MapOf(value.Set(members, member.Name, inner(item, later)))
	}
}
