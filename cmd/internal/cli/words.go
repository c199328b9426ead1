package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// line is a command line sorted out. gcloud takes flags anywhere, and urfave/cli only before the arguments.
type line struct {
	path  []*Command // from the root
	flags []string   // each as --name=value
	args  []string
	rest  []string // after --, for a command that keeps those apart
	help  bool
	query bool // may only read
}

func (l *line) command() *Command { return l.path[len(l.path)-1] }

// sortWords reads the whole line even after a mistake, so that --help works wherever it stands.
func sortWords(root *Command, words []string) (*line, error) {
	l := &line{path: []*Command{root}}
	var first error
	for len(words) > 0 {
		var err error
		word := words[0]
		words = words[1:]
		switch {
		case word == "--" && l.command().Action.Args.Rest != "":
			l.rest, words = words, nil
		case word == "--":
			l.args, words = append(l.args, words...), nil
		case l.isLetters(word):
			words, err = l.addLetters(word, words)
		case looksLikeFlag(word):
			words, err = l.addFlag(word, words)
		case !l.command().isGroup():
			l.args = append(l.args, word)
		default:
			if err = l.descend(word, words); err != nil {
				return l, err
			}
		}
		if first == nil {
			first = err
		}
	}
	if l.help {
		return l, nil
	}
	return l, first
}

func (l *line) descend(word string, following []string) error {
	atRoot := len(l.path) == 1
	switch child := l.child(word); {
	case child != nil:
		l.path = append(l.path, child)
	case isUnknown(word):
		return ErrCannotTell
	case atRoot && word == "help":
		l.help = true
	case atRoot && (word == "alpha" || word == "beta"):
	default:
		return l.unknownCommand(word, following)
	}
	return nil
}

// looksLikeFlag follows gcloud, for which a negative number or a phrase with a space is a value.
func looksLikeFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	if len(word) < 2 || word[0] != '-' || strings.Contains(name, " ") || word[1] != '-' && strings.Contains(word, " ") {
		return false
	}
	_, err := strconv.ParseFloat(word, 64)
	return err != nil
}

// addFlag takes one flag, and its value from the following words where it needs one.
func (l *line) addFlag(word string, following []string) ([]string, error) {
	name, value, hasValue := strings.Cut(word, "=")
	if word[1] != '-' && len(name) > 2 { // -zVALUE
		name, value, hasValue = word[:2], word[2:], true
	}
	flag, on := l.findFlag(strings.TrimPrefix(name[1:], "-"))
	switch {
	case isUnknown(name):
		return following, ErrCannotTell
	case flag == nil:
		return following, l.unknownFlag(name)
	case flag.placeholder == "" && hasValue:
		return following, Usagef("--%s takes no value; write --%[1]s or --no-%[1]s", flag.name)
	case flag.placeholder == "":
		value = strconv.FormatBool(on)
		l.help = l.help || flag == &helpFlag.spec
	case !hasValue && (len(following) == 0 || looksLikeFlag(following[0])):
		if value = flag.implied; value == "" {
			return following, Usagef("--%s needs a value, as in --%[1]s=%s", flag.name, flag.placeholder)
		}
	case !hasValue:
		value, following = following[0], following[1:]
	}
	l.flags = append(l.flags, "--"+flag.name+"="+value)
	return following, nil
}

func (l *line) findFlag(name string) (flag *spec, on bool) {
	flags := l.allFlags()
	if flag = flags.find(cmp.Or(l.command().Aliases[name], name)); flag != nil {
		return flag, true
	}
	if name, negated := strings.CutPrefix(name, "no-"); negated {
		if flag = flags.find(name); flag != nil && flag.placeholder == "" {
			return flag, false
		}
	}
	return nil, false
}

func (l *line) allFlags() Flags {
	return slices.Concat(l.command().ownFlags(), l.groupFlags(), globalFlags.Without(l.command().Hides...))
}
