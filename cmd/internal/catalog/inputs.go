package catalog

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
)

const maxFile = 4 * host.MiB

// value is what an input was given.
type value struct {
	items []string          // one, unless the input is a list
	twice bool              // the flag was repeated
	json  resource.Resource // for a number or a map, which can stand outside a string
}

func single(text string) value { return value{items: []string{text}} }

func (v value) text() string { return strings.Join(v.items, ",") }

func (l *learned) declareFlags() (flags cli.Flags) {
	for _, input := range l.Inputs {
		if input.IsArgument() {
			continue
		}
		flag := cli.Value(input.Name, placeholder(input), usage(input), parser(input)).Alias(input.Alias)
		if input.Kind == row.Choice {
			flag.Offering(words(input)...)
		}
		if input.Kind == row.Texts || input.Kind == row.Map {
			flag.Merging(func(_, _ value) value { return value{twice: true} })
		}
		if input.Required {
			flag.Required()
		}
		l.flags[input.Name] = flag
		flags = append(flags, flag)
	}
	return flags
}

func placeholder(input row.Input) string {
	switch input.Kind {
	case row.Switch:
		return ""
	case row.Texts:
		return "VALUE,..."
	case row.Map:
		return "KEY=VALUE,..."
	case row.Text:
		return strings.ToUpper(strings.ReplaceAll(input.Name, "-", "_"))
	default:
		return strings.ToUpper(string(input.Kind))
	}
}

func words(input row.Input) (all []string) {
	for _, each := range input.Cases {
		all = append(all, each.Word)
	}
	return all
}

func parser(input row.Input) func(string) (value, error) {
	return func(text string) (value, error) {
		v, err := parse(input, text)
		switch isZero := v.json == "0" || v.json == resource.Empty || v.json == "" && v.text() == ""; {
		case err != nil, input.Kind == row.Choice:
		case isZero && !input.Empty:
			err = cli.Unsupportedf("gcops does not take %q here, which gcloud may read as no value at all; leave it out, or check for an unset variable", text)
		case input.Scope && len(v.items) > 1:
			err = cli.Unsupportedf("gcops takes only one here; run the command once for each")
		}
		return v, err
	}
}

func parse(input row.Input, text string) (value, error) {
	switch input.Kind {
	case row.Switch, row.Choice:
		return parseWord(input, text)
	case row.Number, row.Decimal, row.Duration, row.Size:
		number, err := parseNumber(input.Kind, strings.TrimSpace(text))
		return value{items: []string{number}, json: resource.Resource(number)}, err
	case row.Texts:
		items, err := cli.ListOf(cli.Text)(text)
		return value{items: items}, err
	case row.Map:
		pairs, err := cli.ListOf(cli.ParsePair)(text)
		object := resource.Empty
		for _, pair := range pairs {
			object = object.WithText(resource.Key(pair.Key), pair.Value)
		}
		return value{json: object}, err
	}
	if input.Scope || input.Kind == row.File {
		name, err := cli.NotEmpty(text)
		return single(name), err
	}
	return single(text), nil
}

// parseWord cannot tell a mistake from a word that gcloud has and that was not admitted, so both are refusals.
func parseWord(input row.Input, text string) (value, error) {
	known := words(input)
	if input.Kind == row.Switch && len(known) == 0 { // one that only chooses the route
		known = []string{"true", "false"}
	}
	word, err := cli.OneOf(known...)(text)
	if err != nil {
		err = cli.Unsupportedf("%w", err)
	}
	return single(word), err
}

func parseNumber(kind row.Kind, text string) (string, error) {
	switch kind {
	case row.Decimal:
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return "", fmt.Errorf("%q is not a number", text)
		}
		return strconv.FormatFloat(number, 'f', -1, 64), nil
	case row.Duration:
		duration, err := cli.ParseDuration(text)
		if err == nil && duration%time.Second != 0 {
			err = fmt.Errorf("%q is not a whole number of seconds", text)
		}
		return strconv.FormatInt(int64(duration/time.Second), 10), err
	case row.Size:
		return parseGibibytes(text)
	default:
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return "", fmt.Errorf("%q is not a whole number", text)
		}
		return strconv.FormatInt(number, 10), nil
	}
}

func parseGibibytes(text string) (string, error) {
	digits := strings.TrimRight(text, "GTBigtbI")
	factor, known := map[string]uint64{"": 1, "G": 1, "GB": 1, "GIB": 1, "T": 1024, "TB": 1024, "TIB": 1024}[strings.ToUpper(text[len(digits):])]
	count, err := strconv.ParseUint(digits, 10, 32)
	if !known || err != nil {
		return "", fmt.Errorf("%q is not a whole size such as 100GB or 2TB", text)
	}
	return strconv.FormatUint(count*factor, 10), nil
}

func (l *learned) arguments() []row.Input {
	return slices.DeleteFunc(slices.Clone(l.Inputs), func(input row.Input) bool { return !input.IsArgument() })
}

func (l *learned) args() (args cli.Args) {
	var names []string
	for _, input := range l.arguments() {
		name := input.Name
		if args.Max++; input.Repeats {
			name, args.Max = name+"...", cli.Unlimited
		}
		if input.Required || input.Scope && !slices.ContainsFunc(l.Routes, func(route row.Route) bool { return !slices.Contains(route.When, input.Name) }) && input.Property == "" {
			args.Min++
		} else {
			name = "[" + name + "]"
		}
		names = append(names, name)
	}
	args.Usage = strings.Join(names, " ")
	return args
}

func (l *learned) isGiven(c *cli.Call, name string) bool {
	if flag := l.flags[name]; flag != nil {
		return flag.Given(c)
	}
	i := slices.IndexFunc(l.arguments(), func(input row.Input) bool { return input.Name == name })
	return i >= 0 && i < len(c.Args)
}

// check applies the rules among the inputs.
func (l *learned) check(c *cli.Call) error {
	given := func(name string) bool { return l.isGiven(c, name) }
	if one, other, found := l.Clash(given); found {
		return cli.Usagef("give at most one of %s", spell(", ", one, other))
	}
	for _, input := range l.Inputs {
		if !given(input.Name) {
			continue
		}
		// gcloud joins the values of some repeated flags, and keeps only the last of others.
		if flag := l.flags[input.Name]; flag != nil && flag.Get(c).twice {
			return cli.Unsupportedf("give %s once, with commas between its values", spell("", input.Name))
		}
		if missing := slices.DeleteFunc(slices.Clone(input.Needs), given); len(missing) > 0 {
			return cli.Usagef("%s needs %s", spell("", input.Name), spell(" and ", missing...))
		}
	}
	for _, set := range l.OneOf {
		if !slices.ContainsFunc(set, given) {
			return cli.Usagef("give at least one of %s", spell(", ", set...))
		}
	}
	return nil
}

func spell(separator string, names ...string) string {
	spelled := make([]string, len(names))
	for i, name := range names {
		if spelled[i] = name; !(row.Input{Name: name}).IsArgument() {
			spelled[i] = "--" + name
		}
	}
	return strings.Join(spelled, separator)
}

// values are inputs by name.
type values map[string]value

// given reads the line: once, or once for each value of an argument that repeats.
func (l *learned) given(c *cli.Call, args []string) ([]values, error) {
	common := values{}
	for name, flag := range l.flags {
		v, given := flag.Lookup(c)
		input := l.Input(name)
		if !given || input.Scope && input.Kind == row.Switch && v.text() == "false" {
			continue
		}
		if input.Kind == row.File {
			text, err := c.ReadText(v.text(), maxFile)
			if err != nil {
				return nil, fmt.Errorf("--%s: %w", name, err)
			}
			v = single(text)
		}
		common[name] = v
	}
	lines, arguments := []values{common}, l.arguments()
	for i, text := range args {
		input := arguments[min(i, len(arguments)-1)]
		v, err := parser(input)(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input.Name, err)
		}
		if i >= len(arguments) {
			lines = append(lines, maps.Clone(common))
		}
		lines[len(lines)-1][input.Name] = v
	}
	return lines, nil
}
