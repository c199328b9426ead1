package fields

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

// AtLeastOne parses a list that must not be empty.
func AtLeastOne[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		items, err := cli.ListOf(parse)(text)
		if err == nil && len(items) == 0 {
			err = errors.New("name at least one; check for an unset variable")
		}
		return items, err
	}
}

// Repeated declares a flag that gives one value each time that it is used.
func Repeated[T any](name, placeholder, usage string, parse func(string) (T, error)) *cli.Typed[[]T] {
	return cli.Value(name, placeholder, usage, func(text string) ([]T, error) {
		value, err := parse(text)
		return []T{value}, err
	}).Merging(cli.Joined)
}

// Settings are the KEY=VALUE of one use of a flag. A key that stands alone has the value "".
type Settings map[string]string

// Has tells whether the user gave a key.
func (s Settings) Has(key string) bool {
	_, given := s[key]
	return given
}

// Keys are those that a flag takes, each with a parser that checks its value and gives its usual spelling.
type Keys map[string]func(string) (string, error)

// Parse reads one use of the flag.
func (keys Keys) Parse(text string) (Settings, error) {
	words, err := AtLeastOne(cli.Text)(text)
	settings := Settings{}
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		if keys[key] == nil {
			return nil, cli.Unsupportedf("gcops has no key %q here; it has %s", key, keys.names())
		}
		if settings[key], err = keys[key](value); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return settings, err
}

func (keys Keys) names() string { return strings.Join(slices.Sorted(maps.Keys(keys)), ", ") }

// Flag declares a flag with these keys that may be repeated, and whose every use must have the required ones.
func (keys Keys) Flag(name, usage string, required ...string) *cli.Typed[[]Settings] {
	return Repeated(name, "KEY=VALUE,...", usage+". Keys: "+keys.names(), func(text string) (Settings, error) {
		settings, err := keys.Parse(text)
		for _, key := range required {
			if err == nil && !settings.Has(key) {
				err = cli.Rejected(fmt.Errorf("the key %s is missing", key))
			}
		}
		return settings, err
	})
}

// Onto sets texts in a body: for each key that the user gave, the path that it maps to.
func (s Settings) Onto(body resource.Resource, paths map[string]string) resource.Resource {
	for _, key := range slices.Sorted(maps.Keys(paths)) {
		if s.Has(key) {
			body = body.WithText(paths[key], s[key])
		}
	}
	return body
}

// Truth parses the value of a key into "true" or "false".
func Truth(text string) (string, error) {
	word, err := cli.OneOf("yes", "true", "no", "false")(text)
	return strconv.FormatBool(word == "yes" || word == "true"), err
}

// Digits parses the value of a key that is a whole number.
func Digits(text string) (string, error) {
	number, err := cli.IntFrom(0)(text)
	return strconv.Itoa(number), err
}

// Alone parses the value of a key that takes none.
func Alone(text string) (string, error) {
	if text != "" {
		return "", errors.New("it takes no value")
	}
	return "", nil
}

func parseDecimal(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) || number < 0 {
		return 0, fmt.Errorf("%q is not a number from 0 up", text)
	}
	return number, nil
}

// Megabytes parses a size such as 512MB, 3.75GiB or 2TB, in powers of 1024. A bare number is gigabytes.
func Megabytes(text string) (int, error) {
	upper := strings.ToUpper(strings.TrimSpace(text))
	digits := strings.TrimRight(upper, "MGTPIB")
	power := slices.IndexFunc([]string{"M", "G", "T", "P"}, func(prefix string) bool {
		return slices.Contains([]string{prefix, prefix + "B", prefix + "I", prefix + "IB"}, cmp.Or(upper[len(digits):], "G"))
	})
	number, err := parseDecimal(digits)
	size := number * math.Pow(1024, float64(power))
	if err != nil || power < 0 || size < 1 || size > math.MaxInt32 || size != math.Trunc(size) {
		return 0, fmt.Errorf("%q is not a size such as 200GB or 2TB", text)
	}
	return int(size), nil
}

// Gigabytes parses the size of a disk into the API's text.
func Gigabytes(text string) (string, error) {
	size, err := Megabytes(text)
	if err == nil && size%1024 != 0 {
		err = cli.Rejected(fmt.Errorf("%s is not a whole number of gigabytes", text))
	}
	return strconv.Itoa(size / 1024), err
}

// Ports parses PROTOCOL[:PORT[-PORT]],... into a list whose members have the protocol in that field.
func Ports(field string) func(string) (resource.Resource, error) {
	return func(text string) (resource.Resource, error) {
		rules, err := cli.ListOf(func(rule string) (resource.Resource, error) {
			protocol, ports, limited := strings.Cut(strings.TrimSpace(rule), ":")
			if !regexp.MustCompile(`^[-+.a-zA-Z0-9]+(:\d+(-\d+)?)?$`).MatchString(strings.TrimSpace(rule)) {
				return "", cli.Rejected(fmt.Errorf("%q is not PROTOCOL[:PORT[-PORT]]; write tcp:80,tcp:443 for two ports", rule))
			}
			if limited {
				return resource.Empty.WithText(field, protocol).With("ports", resource.Strings(ports)), nil
			}
			return resource.Empty.WithText(field, protocol), nil
		})(text)
		return resource.List(rules...), err
	}
}

// AsIs encodes a value that its parser has encoded already.
func AsIs(value resource.Resource) resource.Resource { return value }
