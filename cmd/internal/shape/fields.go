package shape

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// Field is a flag that sets one field of a request's body.
type Field struct {
	cli.Flag
	Path string

	value func(*cli.Call) (resource.Resource, bool)
}

// Sets declares the field at a path, and how the flag's value is written there.
func Sets[T any](path string, flag *cli.Typed[T], encode func(T) resource.Resource) Field {
	return Field{Flag: flag, Path: path, value: func(c *cli.Call) (resource.Resource, bool) {
		value, given := flag.Lookup(c)
		return encode(value), given
	}}
}

// SetsText is Sets for a string.
func SetsText(path string, flag *cli.Typed[string]) Field { return Sets(path, flag, resource.String) }

// SetsBool is Sets for a switch.
func SetsBool(path, name, usage string) Field {
	return Sets(path, cli.Bool(name, usage), resource.Scalar)
}

// TextList is the texts as a JSON list.
func TextList(texts []string) resource.Resource { return resource.Strings(texts...) }

// Seconds is a span of time as the APIs write it.
func Seconds(span time.Duration) resource.Resource {
	return resource.String(strconv.FormatFloat(span.Seconds(), 'f', -1, 64) + "s")
}

// Fields are the flags that make a body.
type Fields []Field

// Flags are for the command's declaration.
func (fields Fields) Flags() (flags cli.Flags) {
	for _, field := range fields {
		flags = append(flags, field.Flag)
	}
	return flags
}

// Into is the body with the value of each flag that was given.
func (fields Fields) Into(c *cli.Call, body resource.Resource) resource.Resource {
	for _, field := range fields {
		if value, given := field.value(c); given {
			body = body.With(field.Path, value)
		}
	}
	return body
}

// Paths are those that Into sets, for an update mask.
func (fields Fields) Paths(c *cli.Call) (paths []string) {
	for _, field := range fields {
		if _, given := field.value(c); given {
			paths = append(paths, field.Path)
		}
	}
	return paths
}

// Pairs declares a list of KEY=VALUE that grows when the flag is repeated.
func Pairs(name, usage string) *cli.Typed[[]cli.Pair] {
	return cli.Map(name, usage).Merging(cli.Joined)
}

// Texts declares a list that grows when the flag is repeated.
func Texts(name, placeholder, usage string) *cli.Typed[[]string] {
	return cli.Strings(name, placeholder, usage).Merging(cli.Joined)
}

// Labels is Pairs for labels, which have a form of their own.
func Labels(name, usage string) *cli.Typed[[]cli.Pair] {
	return cli.Value(name, "KEY=VALUE,...", usage, cli.ListOf(parseLabel)).Merging(cli.Joined)
}

func parseLabel(text string) (cli.Pair, error) {
	label, err := cli.ParsePair(text)
	foreign := func(r rune) bool {
		return unicode.IsUpper(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	}
	if err == nil && (strings.ContainsFunc(label.Key+label.Value, foreign) || strings.IndexFunc(label.Key, unicode.IsLetter) != 0) {
		err = fmt.Errorf("%q is no label: a key starts with a letter, and both parts hold only lower-case letters, digits, - and _", text)
	}
	return label, err
}

// Constant writes a word such as remote-repository as the APIs spell their constants.
func Constant(word string) resource.Resource {
	return resource.String(strings.ToUpper(strings.ReplaceAll(word, "-", "_")))
}

// Object is the pairs as a JSON object.
func Object(pairs []cli.Pair) resource.Resource { return WithPairs(resource.Empty, pairs) }

// WithPairs is a JSON object with these keys set.
func WithPairs(object resource.Resource, pairs []cli.Pair) resource.Resource {
	for _, pair := range pairs {
		object = object.WithText(resource.Key(pair.Key), pair.Value)
	}
	return object
}

// TimeOf reads a flag that holds a date, a time, or a duration from now such as -P1D. It is zero if the flag was not given.
func TimeOf(c *cli.Call, flag *cli.Typed[string]) (time.Time, error) {
	text, given := flag.Lookup(c)
	moment, ok := c.Clock().ParseLocal(text)
	if given && !ok {
		return time.Time{}, cli.Usagef("--%s: %q is not a time such as 2030-01-31T12:00:00Z", flag.Name(), text)
	}
	return moment.Time, nil
}

// Bytes is text as a field of bytes.
func Bytes(text string) resource.Resource {
	return resource.String(base64.StdEncoding.EncodeToString([]byte(text)))
}
