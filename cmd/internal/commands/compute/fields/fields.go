// Package fields declares flags together with their places in the body of a Compute request.
package fields

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

// Field is a flag that sets one place in a body.
type Field struct {
	cli.Flag
	Path string

	value func(c *cli.Call, owner resource.Ref) (resource.Resource, error)
}

// Given tells whether the user gave the flag.
func (f Field) Given(c *cli.Call) bool { return cli.Flags{f.Flag}.Given(c) }

// Fields are those of one body.
type Fields []Field

// Flags are for the command's declaration.
func (fields Fields) Flags() (flags cli.Flags) {
	for _, field := range fields {
		flags = append(flags, field.Flag)
	}
	return flags
}

// Given tells whether the user gave any of them.
func (fields Fields) Given(c *cli.Call) bool { return fields.Flags().Given(c) }

// Fill sets in a body what the given flags say. A bare name is that of a resource beside the owner.
func (fields Fields) Fill(c *cli.Call, owner resource.Ref, body resource.Resource) (resource.Resource, error) {
	for _, field := range fields {
		if !field.Given(c) {
			continue
		}
		value, err := field.value(c, owner)
		if err != nil {
			return "", err
		}
		if value != "" {
			body = body.With(field.Path, value)
		}
	}
	return body, nil
}

// Send makes them the body of one of a resource's methods, unless none is given.
func (fields Fields) Send(c *cli.Call, ref resource.Ref, verb string) error {
	body, err := fields.Fill(c, ref, resource.Empty)
	if err != nil || !fields.Given(c) {
		return err
	}
	return c.Compute.Apply(c, compute.Change{Target: ref, Verb: verb, Body: body})
}

// Switches is the query that has a parameter on, if its flag is.
func Switches(c *cli.Call, parameter string, flag *cli.Typed[bool]) url.Values {
	if !flag.Get(c) {
		return nil
	}
	return url.Values{parameter: {"true"}}
}

// NeedSome is the Check of a command that changes only what its flags name.
func NeedSome(flags ...cli.Flag) func(*cli.Call) error {
	return func(c *cli.Call) error {
		if !cli.Flags(flags).Given(c) {
			return errors.New("no flag says what to change")
		}
		return nil
	}
}

// Of is a field for any flag. A value that is encoded as "" sets nothing.
func Of[T any](path string, flag *cli.Typed[T], encode func(T) resource.Resource) Field {
	return Field{flag, path, func(c *cli.Call, _ resource.Ref) (resource.Resource, error) { return encode(flag.Get(c)), nil }}
}

// Text is a field of any text.
func Text(path, name, placeholder, usage string) Field {
	return Of(path, cli.String(name, placeholder, usage), resource.String)
}

// TextOrNull encodes text, of which the empty one clears its field.
func TextOrNull(text string) resource.Resource {
	if text == "" {
		return "null"
	}
	return resource.String(text)
}

// Switch is a field that --NAME makes true, and --no-NAME false.
func Switch(path, name, usage string) Field { return Of(path, cli.Bool(name, usage), resource.Scalar) }

// Clear is a switch that gives a field its empty value.
func Clear(path, name, usage string, empty resource.Resource) Field {
	return Of(path, cli.Bool(name, usage), func(on bool) resource.Resource { return map[bool]resource.Resource{true: empty}[on] })
}

// Number is a field of a whole number that is not negative.
func Number(path, name, usage string) Field {
	return Of(path, cli.Int(name, 0, usage), resource.Scalar)
}

// Long is how the API writes a number of 64 bits.
func Long(number int) resource.Resource { return resource.String(strconv.Itoa(number)) }

// Decimal is a field of a number that may have a fraction.
func Decimal(path, name, usage string) Field {
	return Of(path, cli.Value(name, "NUMBER", usage, parseDecimal), resource.Scalar)
}

// Seconds is a field of a span of time.
func Seconds(path, name, usage string) Field {
	return Of(path, cli.Duration(name, usage), func(span time.Duration) resource.Resource { return resource.Scalar(int64(span.Seconds())) })
}

// Word is a field of one of the API's words, which the user may write in either case.
func Word(path, name, usage string, words ...string) Field {
	return Of(path, cli.Choice(name, usage, words...), resource.String)
}

// Constant is a word in the API's spelling.
func Constant(word string) string { return strings.ToUpper(strings.ReplaceAll(word, "-", "_")) }

// List is a field of texts. An empty one clears it.
func List(path, name, placeholder, usage string) Field {
	return Of(path, cli.Strings(name, placeholder, usage), Texts)
}

// Texts encodes a list.
func Texts(texts []string) resource.Resource { return resource.Strings(texts...) }

// Objects encodes a list whose members are objects with that one field.
func Objects(field string) func([]string) resource.Resource {
	return func(texts []string) resource.Resource {
		objects := make([]resource.Resource, len(texts))
		for i, text := range texts {
			objects[i] = resource.Empty.WithText(field, text)
		}
		return resource.List(objects...)
	}
}

// Map is a field of values by key. A repeated flag adds to it.
func Map(path, name, usage string) Field {
	return Of(path, cli.Map(name, usage).Merging(cli.Joined), func(pairs []cli.Pair) (object resource.Resource) {
		for _, pair := range pairs {
			object = cmp.Or(object, resource.Empty).WithText(resource.Key(pair.Key), pair.Value)
		}
		return object
	})
}

// The fields that many resources have.
var (
	Description = Text("description", "description", "TEXT", "What it is for")
	Labels      = Map("labels", "labels", "Its labels")

	StorageLocation = Of("storageLocations", cli.Name("storage-location", "LOCATION", "The region or multi-region that keeps it"),
		func(location string) resource.Resource { return resource.Strings(location) })
)
