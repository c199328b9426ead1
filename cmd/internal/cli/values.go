package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Bool declares a switch, which --no-NAME turns off.
func Bool(name, usage string) *Typed[bool] { return Value(name, "", usage, strconv.ParseBool) }

// String declares a flag that takes any text.
func String(name, placeholder, usage string) *Typed[string] {
	return Value(name, placeholder, usage, Text)
}

// Name declares a flag that must not be empty, which is what an unset Terraform value becomes.
func Name(name, placeholder, usage string) *Typed[string] {
	return Value(name, placeholder, usage, NotEmpty)
}

// Int declares a whole number from least to the most that the APIs hold.
func Int(name string, least int, usage string) *Typed[int] {
	return Value(name, "N", usage, IntFrom(least))
}

// Duration declares a span of time.
func Duration(name, usage string) *Typed[time.Duration] {
	return Value(name, "DURATION", usage, ParseDuration)
}

// Choice declares a flag that takes one of a few words.
func Choice[T ~string](name, usage string, words ...T) *Typed[T] {
	flag := Value(name, "WORD", usage, OneOf(words...))
	for _, word := range words {
		flag.words = append(flag.words, string(word))
	}
	return flag
}

// Strings declares a list of texts.
func Strings(name, placeholder, usage string) *Typed[[]string] {
	return Value(name, placeholder+",...", usage, ListOf(Text))
}

// Map declares a list of KEY=VALUE.
func Map(name, usage string) *Typed[[]Pair] {
	return Value(name, "KEY=VALUE,...", usage, ListOf(ParsePair))
}

// Text takes a value as it is.
func Text(text string) (string, error) { return text, nil }

// NotEmpty takes a value without its surrounding space.
func NotEmpty(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", Rejected(errors.New("the value is empty; check for an unset variable"))
	}
	return text, nil
}

// IntFrom parses decimal numbers, so that 010 is ten.
func IntFrom(least int) func(string) (int, error) {
	return func(text string) (int, error) {
		number, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
		if err != nil || int(number) < least {
			return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, least, math.MaxInt32)
		}
		return int(number), nil
	}
}

// OneOf parses one of a few words, in either case and with - or _.
func OneOf[T ~string](words ...T) func(string) (T, error) {
	plain := func(word string) string { return strings.ReplaceAll(strings.ToLower(word), "_", "-") }
	return func(text string) (T, error) {
		if i := slices.IndexFunc(words, func(word T) bool { return plain(string(word)) == plain(text) }); i >= 0 {
			return words[i], nil
		}
		return "", fmt.Errorf("%q is not one of %v", text, words)
	}
}

// ParseDuration reads 90, 2m, 1d12h and ISO's PT2M. A bare number is seconds.
func ParseDuration(text string) (time.Duration, error) {
	rest := strings.ToLower(strings.TrimSpace(text))
	if _, err := strconv.ParseFloat(rest, 64); err == nil {
		rest += "s"
	}
	rest, iso := strings.CutPrefix(rest, "p")
	months := iso && !strings.Contains(rest, "t") && !strings.HasSuffix(rest, "d")
	days, clock, hasDays := strings.Cut(rest, "d")
	if !hasDays {
		days, clock = "0", rest
	} else if clock == "" {
		clock = "0"
	}
	count, dayErr := strconv.ParseUint(days, 10, 16)
	duration, err := time.ParseDuration(strings.TrimPrefix(clock, "t"))
	if duration += time.Duration(count) * 24 * time.Hour; dayErr != nil || err != nil || months || duration < 0 || strings.Contains(rest, "-") {
		return 0, fmt.Errorf("%q is not a duration such as 90s, 5m or 1h30m", text)
	}
	return duration, nil
}

// ListOf parses a,b,c. A leading ^;^ picks another delimiter, and a trailing delimiter is allowed.
func ListOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		delimiter := ","
		if parts := strings.SplitN(text, "^", 3); len(parts) == 3 && parts[0] == "" {
			if delimiter, text = parts[1], parts[2]; delimiter == "" {
				return nil, errors.New("the delimiter between ^ and ^ is empty")
			}
		}
		if text == "" {
			return nil, nil
		}
		var items []T
		for word := range strings.SplitSeq(strings.TrimSuffix(text, delimiter), delimiter) {
			item, err := parse(word)
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
}

// Pair is one KEY=VALUE.
type Pair struct{ Key, Value string }

// ParsePair splits at the first equals sign.
func ParsePair(text string) (Pair, error) {
	key, value, ok := strings.Cut(text, "=")
	if !ok || key == "" {
		return Pair{}, fmt.Errorf("%q is not KEY=VALUE; if values hold commas, pick another delimiter, as in ^;^a=1,2;b=3", text)
	}
	return Pair{key, value}, nil
}

// DurationUpTo declares a span of time with an upper bound.
func DurationUpTo(name string, most time.Duration, usage string) *Typed[time.Duration] {
	return Value(name, "DURATION", usage, func(text string) (time.Duration, error) {
		duration, err := ParseDuration(text)
		if duration > most {
			err = fmt.Errorf("%q is longer than %s", text, most)
		}
		return duration, err
	})
}
