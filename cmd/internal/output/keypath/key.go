// Package keypath holds what gcloud's --format and --filter languages share: their tokens, the
// keys that reach into a resource, and the transforms that follow a key.
package keypath

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// StepKind says how a step moves into a value.
type StepKind uint8

// The steps of `disks[0].licenses[]` are a name, an index, a name and a slice.
const (
	NameStep StepKind = iota
	IndexStep
	SliceStep
)

// Step is one part of a key. Steps are comparable.
type Step struct {
	Kind  StepKind
	Name  string
	Index int

	camel, snake string // the other spellings of Name, or "" where they are the same
}

// Named is the step to a member, in whichever spelling the resource has it.
func Named(name string) Step {
	step := Step{Name: name}
	if camel := camelCase(name); camel != name {
		step.camel = camel
	}
	if snake := strings.ToLower(splitWords(name, false)); snake != name {
		step.snake = snake
	}
	return step
}

// Spellings yields the names that the step matches, best first.
func (s Step) Spellings(yield func(string) bool) {
	_ = yield(s.Name) && (s.camel == "" || yield(s.camel)) && (s.snake == "" || yield(s.snake))
}

// Member finds the member of a map that the step names.
func (s Step) Member(v value.Value) (value.Member, bool) {
	if s.Kind == NameStep && s.Name != "" {
		for name := range s.Spellings {
			if member, found := v.Lookup(name); found {
				return value.Member{Name: name, Value: member}, true
			}
		}
	}
	return value.Member{}, false
}

// Position is where an index step points in a list of that length.
func (s Step) Position(length int) (position int, inside bool) {
	if position = s.Index; position < 0 {
		position += length
	}
	return position, s.Kind == IndexStep && position >= 0 && position < length
}

// Key is a path into a resource. The empty key is the resource itself.
type Key []Step

// Get follows the key. What is missing is null.
func (k Key) Get(v value.Value) value.Value {
	if len(k) == 0 || v.IsNull() {
		return v
	}
	step, rest := k[0], k[1:]
	switch {
	case !v.Iterable():
		return value.Value{}
	case step.Kind == SliceStep && len(rest) == 0:
		return v
	case step.Kind == SliceStep:
		return rest.getEach(v)
	case v.Kind() == value.Map:
		return k.getMember(v)
	case step.Kind == IndexStep:
		return rest.Get(step.element(v))
	case v.First().Kind() == value.Map:
		return k.getAcross(v)
	}
	return value.Value{}
}

func (s Step) element(v value.Value) value.Value {
	position := s.Index
	if position < 0 {
		position += v.Len()
	}
	for element := range v.Elements {
		if position == 0 {
			return element
		}
		position--
	}
	return value.Value{}
}

func (k Key) getEach(v value.Value) value.Value {
	found := make([]value.Value, 0, 4)
	if v.Kind() == value.Map {
		for _, member := range v.Members {
			found = append(found, k.Get(member))
		}
		return value.ListOf(found)
	}
	for element := range v.Elements {
		found = append(found, k.Get(element))
	}
	return value.ListOf(found)
}

// getMember falls back on Compute's key/value lists, so that metadata.KEY works. A value there
// may itself hold JSON.
func (k Key) getMember(v value.Value) value.Value {
	if member, found := k[0].Member(v); found {
		return k[1:].Get(member.Value)
	}
	items := v.Field("items")
	if items.IsNull() || k[0].Kind != NameStep {
		return value.Value{}
	}
	for name := range k[0].Spellings {
		entry := entryValue(items, name)
		if len(k) > 1 {
			entry = entry.Decoded()
		}
		if entry.Truthy() {
			return k[1:].Get(entry)
		}
	}
	return value.Value{}
}

// getAcross applies a name to a list of maps: it picks one (quotas.metric.CPUS, items.KEY) or
// else fans out over all.
func (k Key) getAcross(list value.Value) value.Value {
	name := k[0].Name
	if len(k) > 1 {
		if item, found := findItem(list, name, k[1]); found {
			return k[2:].Get(item)
		}
	} else if entry := entryValue(list, name); !entry.IsNull() {
		return entry
	}
	if _, found := list.First().Lookup(name); found {
		return k.getEach(list)
	}
	var present []value.Value
	for item := range list.Items {
		if field := item.Field(name); field.Truthy() {
			present = append(present, field)
		}
	}
	if present == nil {
		return value.Value{}
	}
	return value.ListOf(present)
}

func entryValue(list value.Value, key string) value.Value {
	item, _ := findItem(list, "key", Step{Name: key})
	return item.Field("value")
}

// findItem finds the first map whose field equals the step taken as a value.
func findItem(list value.Value, field string, wanted Step) (value.Value, bool) {
	for item := range list.Items {
		if item.Kind() != value.Map {
			break
		}
		switch v := item.Field(field); {
		case wanted.Kind == NameStep && v.Kind() == value.String && v.Text() == wanted.Name,
			wanted.Kind == IndexStep && v.IsNumber() && v.Float() == float64(wanted.Index),
			wanted.Kind == SliceStep && v.IsNull():
			return item, true
		}
	}
	return value.Value{}, false
}

// String spells the key so that it parses back.
func (k Key) String() string {
	return k.spell(func(name string) string {
		plain := func(r rune) bool {
			return r == '-' || r == '@' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r)
		}
		if strings.TrimFunc(name, plain) == "" {
			return name
		}
		return `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
	})
}

// Unquoted spells the key as the plain word that it also is.
func (k Key) Unquoted() string { return k.spell(func(name string) string { return name }) }

func (k Key) spell(quote func(string) string) string {
	if len(k) == 0 {
		return "."
	}
	var text strings.Builder
	for i, step := range k {
		switch step.Kind {
		case SliceStep:
			text.WriteString("[]")
		case IndexStep:
			text.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case NameStep:
			if i > 0 {
				text.WriteByte('.')
			}
			text.WriteString(quote(step.Name))
		}
	}
	return text.String()
}
