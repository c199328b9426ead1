package row

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A table is text, with a tab between fields. A line that starts with a letter names a command, and those indented
// below it are its facts. A line that starts with @ names the API of the rows that follow:
//
//	@	name=pubsub	host=pubsub	path=v1
//	pubsub topics delete
//		is	change	prints=nothing	format=none
//		in	TOPIC	repeats	scope	names
//		to	DELETE	~/topics/{TOPIC}
//
// "is" has the command's shape, "in" an input, "or" one of that input's words, "to" a route, "async" what --async
// changes, and "any" a set of inputs of which one is needed. A field that starts with ?, . or + is a Setting.

// field ties one key to where its value is kept. A switch is written as its key alone.
type field struct {
	key string
	get func() string // "" for what is left out
	set func(string)
}

func text[T ~string](key string, value *T) field {
	return field{key, func() string { return string(*value) }, func(text string) { *value = T(text) }}
}

// path writes ~ for the way in which most paths start.
func path(value *string) field {
	const short, long = "~", "projects/{project}"
	return field{"", func() string { return strings.Replace(*value, long, short, 1) }, func(text string) { *value = strings.Replace(text, short, long, 1) }}
}

func list(key string, value *[]string) field {
	return field{key, func() string { return strings.Join(*value, ",") }, func(text string) { *value = strings.Split(text, ",") }}
}

func onOff(key string, value *bool) field {
	return field{key, func() string { return map[bool]string{true: key}[*value] }, func(string) { *value = true }}
}

// line is the fields of one line: those without a key come first, in order.
type line struct {
	word     string
	fields   []field
	settings *[]Setting
}

func (a *API) line() line {
	return line{word: "@", fields: []field{text("name", &a.Name), text("host", &a.Host), text("path", &a.Path), text("operations", &a.Operations)}}
}

func (r *Row) line() line {
	return line{word: "is", fields: []field{
		text("", &r.Action), text("asks", &r.Asks), onOff("waits", &r.Waits), text("prints", &r.Prints), onOff("listed", &r.Listed),
		text("pages", &r.List.PageSize), text("filter", &r.List.Filter), text("keep", &r.List.Keep), list("refuses", &r.Refused),
		text("uri", &r.List.URI), onOff("verbatim", &r.List.Verbatim), list("scopes", &r.List.Scopes),
		text("dialect", &r.Policy.Dialect), text("mask", &r.Policy.Mask), list("flatten", &r.Flatten), text("format", &r.Format), text("unasked", &r.Unasked),
	}}
}

func (a *Async) line() line {
	return line{word: "async", fields: []field{
		text("prints", &a.Prints), onOff("listed", &a.Listed), onOff("default", &a.Default), text("format", &a.Format), text("unasked", &a.Unasked),
	}}
}

func (i *Input) line() line {
	return line{"in", []field{
		text("", &i.Name), text("as", &i.Kind), text("alias", &i.Alias), onOff("required", &i.Required), onOff("repeats", &i.Repeats),
		onOff("scope", &i.Scope), onOff("names", &i.Names), onOff("empty", &i.Empty), text("never", &i.Never), text("property", &i.Property),
		list("needs", &i.Needs), list("excludes", &i.Excludes),
	}, &i.Settings}
}

func (c *Case) line() line { return line{"or", []field{text("", &c.Word)}, &c.Settings} }

func (r *Route) line() line {
	return line{"to", []field{
		text("", &r.Method), path(&r.Path), list("when", &r.When), text("host", &r.Host),
		text("type", &r.Type), text("items", &r.Items), onOff("once", &r.Deduplicated),
	}, &r.Settings}
}

func anyLine(names *[]string) line { return line{word: "any", fields: []field{list("of", names)}} }

// Format writes rows as a table, in their order.
func Format(rows []*Row) string {
	var (
		table strings.Builder
		api   API
	)
	for _, r := range rows {
		if r.API != api {
			api = r.API
			table.WriteString(api.line().String() + "\n")
		}
		table.WriteString(r.Command + "\n")
		for _, l := range r.lines() {
			table.WriteString("\t" + l.String() + "\n")
		}
	}
	return table.String()
}

func (r *Row) lines() []line {
	lines := []line{r.line()}
	if r.Async != nil {
		lines = append(lines, r.Async.line())
	}
	for i := range r.Inputs {
		lines = append(lines, r.Inputs[i].line())
		for j := range r.Inputs[i].Cases {
			lines = append(lines, r.Inputs[i].Cases[j].line())
		}
	}
	for i := range r.OneOf {
		lines = append(lines, anyLine(&r.OneOf[i]))
	}
	for _, route := range r.Routes {
		if slices.Equal(route.When, r.scopesIn(route)) {
			route.When = nil
		}
		lines = append(lines, route.line())
	}
	return lines
}

// scopesIn is what a route's "when" means where it is left out: the scope inputs in its path.
func (r *Row) scopesIn(route Route) (names []string) {
	for _, input := range r.Inputs {
		if input.Scope && strings.Contains(route.Path, "{"+input.Name+"}") {
			names = append(names, input.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (l line) String() string {
	words := []string{l.word}
	for _, f := range l.fields {
		if value := f.get(); f.key == "" || value == f.key {
			words = append(words, value)
		} else if value != "" {
			words = append(words, f.key+"="+value)
		}
	}
	if l.settings != nil {
		for _, setting := range *l.settings {
			words = append(words, setting.At+"="+setting.Value)
		}
	}
	return strings.Join(words, "\t")
}

// Find reads one command's row, and no other. It is nil if the table lacks the command.
func Find(table, command string) (*Row, error) {
	before, facts, found := strings.Cut(table, "\n"+command+"\n")
	if !found {
		return nil, nil
	}
	r := &Row{Command: command}
	api, _, _ := strings.Cut(before[strings.LastIndex(before, "\n@")+1:], "\n")
	err := r.API.line().read(strings.Split(api, "\t")[1:])
	for text := range strings.Lines(facts) {
		if err != nil || text[0] != '\t' {
			break
		}
		words := strings.Split(strings.TrimSuffix(text[1:], "\n"), "\t")
		err = r.next(words[0]).read(words[1:])
	}
	if err != nil {
		return nil, fmt.Errorf("the row of %s: %w", command, err)
	}
	for i, route := range r.Routes {
		if route.When == nil {
			r.Routes[i].When = r.scopesIn(route)
		}
	}
	return r, nil
}

// next makes room for what a line of that word holds.
func (r *Row) next(word string) line {
	switch {
	case word == "is":
		return r.line()
	case word == "async":
		r.Async = new(Async)
		return r.Async.line()
	case word == "in":
		return grown(&r.Inputs).line()
	case word == "or" && len(r.Inputs) > 0:
		return grown(&r.Inputs[len(r.Inputs)-1].Cases).line()
	case word == "any":
		return anyLine(grown(&r.OneOf))
	case word == "to":
		return grown(&r.Routes).line()
	}
	return line{}
}

func grown[T any](items *[]T) *T {
	*items = append(*items, *new(T))
	return &(*items)[len(*items)-1]
}

func (l line) read(words []string) error {
	for i, word := range words {
		if i < len(l.fields) && l.fields[i].key == "" {
			l.fields[i].set(word)
		} else if !l.set(word) {
			return fmt.Errorf("%q is no fact", word)
		}
	}
	return nil
}

func (l line) set(word string) bool {
	key, value, _ := strings.Cut(word, "=")
	if l.settings != nil && strings.IndexAny(key, "?.+") == 0 {
		*l.settings = append(*l.settings, Setting{key, value})
		return true
	}
	i := slices.IndexFunc(l.fields, func(f field) bool { return f.key == key })
	if i >= 0 {
		l.fields[i].set(cmp.Or(value, key))
	}
	return i >= 0
}

// Commands are the names in a table.
func Commands(table string) (names []string) {
	for text := range strings.Lines(table) {
		if text[0] != '\t' && text[0] != '@' {
			names = append(names, strings.TrimSuffix(text, "\n"))
		}
	}
	return names
}
