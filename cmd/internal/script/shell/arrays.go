package shell

import (
	"cmp"
	"maps"
	"slices"
)

// list is an indexed array, which may have gaps.
type list struct {
	indexes []int64 // in order
	values  []string
}

func listOf(values ...string) *list {
	l := &list{values: values}
	for i := range values {
		l.indexes = append(l.indexes, int64(i))
	}
	return l
}

func (l *list) clone() *list {
	if l == nil {
		return nil
	}
	return &list{slices.Clone(l.indexes), slices.Clone(l.values)}
}

// next is the index after the highest.
func (l *list) next() int64 {
	if len(l.indexes) == 0 {
		return 0
	}
	return l.indexes[len(l.indexes)-1] + 1
}

// resolve counts a negative index from the end. The result is negative if it lies before the start.
func (l *list) resolve(index int64) int64 {
	if index < 0 {
		return index + l.next()
	}
	return index
}

func (l *list) get(index int64) (value string, isSet bool) {
	if i, found := slices.BinarySearch(l.indexes, index); found {
		return l.values[i], true
	}
	return "", false
}

func (l *list) put(index int64, value string) {
	if i, found := slices.BinarySearch(l.indexes, index); found {
		l.values[i] = value
	} else {
		l.indexes, l.values = slices.Insert(l.indexes, i, index), slices.Insert(l.values, i, value)
	}
}

func (l *list) remove(index int64) {
	if i, found := slices.BinarySearch(l.indexes, index); found {
		l.indexes, l.values = slices.Delete(l.indexes, i, i+1), slices.Delete(l.values, i, i+1)
	}
}

// table is an associative array.
type table struct {
	entries map[string]tableEntry
	added   int
}

type tableEntry struct {
	value string
	age   int // how many were added before it
}

func newTable() *table { return &table{entries: map[string]tableEntry{}} }

func (t *table) clone() *table {
	if t == nil {
		return nil
	}
	return &table{maps.Clone(t.entries), t.added}
}

func (t *table) get(key string) (value string, isSet bool) {
	entry, isSet := t.entries[key]
	return entry.value, isSet
}

func (t *table) put(key, value string) {
	entry, exists := t.entries[key]
	if !exists {
		entry.age = t.added
		t.added++
	}
	t.entries[key] = tableEntry{value, entry.age}
}

// keys come in the order of bash 5.2, which promises none: by FNV-1 hash in 1,024 buckets, and the newest first in each.
func (t *table) keys() []string {
	bucket := func(key string) uint32 {
		hash := uint32(2166136261)
		for i := range len(key) {
			hash = hash*16777619 ^ uint32(int8(key[i]))
		}
		return hash % 1024
	}
	return slices.SortedFunc(maps.Keys(t.entries), func(a, b string) int {
		return cmp.Or(cmp.Compare(bucket(a), bucket(b)), cmp.Compare(t.entries[b].age, t.entries[a].age))
	})
}
