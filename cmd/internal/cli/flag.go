package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// Flag is one flag, or several under a rule.
type Flag interface {
	specs() []*spec
	check(*Call) error
}

// spec is the part of a flag that does not depend on its type.
type spec struct {
	name, alias string
	placeholder string // empty for a switch, which takes no value
	usage       string
	words       []string // the only values, where there are few
	required    bool
	implied     string // the value of a flag that is given without one
	holder      func(*Call) urfave.Generic
}

// Typed is a flag whose value is a T. It holds no value itself, so concurrent calls can share it.
type Typed[T any] struct {
	spec
	parse func(string) (T, error)
	merge func(earlier, later T) T
}

// Value declares a flag with a parser of its own. The parser's errors exit 2, unless marked with Rejected.
func Value[T any](name, placeholder, usage string, parse func(string) (T, error)) *Typed[T] {
	f := &Typed[T]{spec: spec{name: name, placeholder: placeholder, usage: usage}, parse: parse}
	f.holder = func(c *Call) urfave.Generic { return &holder[T]{flag: f, call: c} }
	return f
}

// Name is the flag's, without its dashes.
func (f *Typed[T]) Name() string { return f.name }

// Alias gives the flag a second name, such as "z".
func (f *Typed[T]) Alias(alias string) *Typed[T] {
	f.alias = alias
	return f
}

// Required makes it an error to leave the flag out.
func (f *Typed[T]) Required() *Typed[T] {
	f.required = true
	return f
}

// Offering names the only values, for help and completion.
func (f *Typed[T]) Offering(words ...string) *Typed[T] {
	f.words = words
	return f
}

// Implying lets the flag stand without a value, and mean this one.
func (f *Typed[T]) Implying(value string) *Typed[T] {
	f.implied = value
	return f
}

// Merging joins the values of a repeated flag, where otherwise the last wins.
func (f *Typed[T]) Merging(merge func(earlier, later T) T) *Typed[T] {
	f.merge = merge
	return f
}

// Joined is the usual way to merge a repeated list.
func Joined[T any](earlier, later []T) []T { return slices.Concat(earlier, later) }

// Lookup is the flag's value, and whether the user gave it.
func (f *Typed[T]) Lookup(c *Call) (value T, given bool) {
	if held, ok := c.parsed.Generic(f.name).(*holder[T]); ok && held.flag == f {
		return held.value, held.given
	}
	return value, false
}

// Get is the flag's value, or T's zero.
func (f *Typed[T]) Get(c *Call) T {
	value, _ := f.Lookup(c)
	return value
}

// Given tells whether the user gave the flag.
func (f *Typed[T]) Given(c *Call) bool {
	_, given := f.Lookup(c)
	return given
}

func (f *Typed[T]) specs() []*spec { return []*spec{&f.spec} }

func (f *Typed[T]) check(c *Call) error {
	if f.required && !f.Given(c) {
		return Usagef("--%s is required", f.name)
	}
	return nil
}

// holder is one call's value of a flag.
type holder[T any] struct {
	flag  *Typed[T]
	call  *Call
	value T
	given bool
}

// Set keeps its error on the call, because package flag would flatten it to text.
func (h *holder[T]) Set(text string) error {
	value, err := h.flag.parse(text)
	if err != nil && isUnknown(text) {
		h.call.guessed = true
	} else if err != nil {
		if _, decided := errors.AsType[*exitError](err); !decided {
			err = Usagef("%w", err)
		}
		h.call.badValues = append(h.call.badValues, fmt.Errorf("--%s: %w", h.flag.name, err))
	}
	if h.given && h.flag.merge != nil {
		value = h.flag.merge(h.value, value)
	}
	h.value, h.given = value, true
	return nil
}

func (h *holder[T]) String() string { return "" }

// Flags is a list of flags, and can stand wherever one does.
type Flags []Flag

func (flags Flags) specs() (all []*spec) {
	for _, flag := range flags {
		all = append(all, flag.specs()...)
	}
	return all
}

func (flags Flags) check(c *Call) error {
	for _, flag := range flags {
		if err := flag.check(c); err != nil {
			return err
		}
	}
	return nil
}

// Given tells whether the user gave any of the flags.
func (flags Flags) Given(c *Call) bool {
	return slices.ContainsFunc(flags.specs(), func(s *spec) bool { return c.parsed.IsSet(s.name) })
}

// Without leaves out the named flags.
func (flags Flags) Without(names ...string) Flags {
	if len(names) == 0 {
		return flags
	}
	return slices.DeleteFunc(slices.Clone(flags), func(flag Flag) bool {
		return slices.ContainsFunc(flag.specs(), func(s *spec) bool { return slices.Contains(names, s.name) })
	})
}

func (flags Flags) find(name string) *spec {
	for _, s := range flags.specs() {
		if s.name == name || s.alias == name && name != "" {
			return s
		}
	}
	return nil
}

// choice is a rule on how many of its members may be given. A nested list counts as one member.
type choice struct {
	Flags
	least, most int
	wording     string
}

// AtMostOne declares flags that exclude each other.
func AtMostOne(flags ...Flag) Flag { return choice{flags, 0, 1, "at most one"} }

// ExactlyOne declares flags of which one must be given.
func ExactlyOne(flags ...Flag) Flag { return choice{flags, 1, 1, "exactly one"} }

// AtLeastOne declares flags of which some must be given.
func AtLeastOne(flags ...Flag) Flag { return choice{flags, 1, len(flags), "at least one"} }

func (rule choice) check(c *Call) error {
	var given Flags
	for _, member := range rule.Flags {
		if (Flags{member}).Given(c) {
			given = append(given, member)
		}
	}
	if len(given) < rule.least || len(given) > rule.most {
		var names []string
		for _, member := range rule.Flags {
			names = append(names, "--"+member.specs()[0].name)
		}
		return Usagef("give %s of %s", rule.wording, strings.Join(names, ", "))
	}
	return given.check(c)
}

// dependent is a flag, followed by those that mean nothing without it.
type dependent struct{ Flags }

// Dependent declares a flag, and others that only qualify it. gcloud exits 1 for one of those alone.
func Dependent(main Flag, qualifiers ...Flag) Flag {
	return dependent{append(Flags{main}, qualifiers...)}
}

func (d dependent) check(c *Call) error {
	for _, qualifier := range d.Flags[1:].specs() {
		if c.parsed.IsSet(qualifier.name) && !d.Flags[:1].Given(c) {
			return fmt.Errorf("--%s means nothing without --%s", qualifier.name, d.specs()[0].name)
		}
	}
	return d.Flags.check(c)
}
