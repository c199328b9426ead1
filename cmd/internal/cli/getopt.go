package cli

import (
	"slices"
)

// getoptGroup is the group on the line whose commands take options as gsutil does, or nil.
func (l *line) getoptGroup() *Command {
	if i := slices.IndexFunc(l.path, func(command *Command) bool { return command.Getopt }); i >= 0 {
		return l.path[i]
	}
	return nil
}

// isLetters tells whether a word is one for addLetters.
func (l *line) isLetters(word string) bool {
	return l.getoptGroup() != nil && len(word) > 1 && word[0] == '-' && word[1] != '-'
}

// addLetters takes options as getopt does: several may share a dash, a value may look like anything, and they
// end at the first argument. A letter means what the command or group just before it says.
func (l *line) addLetters(word string, following []string) ([]string, error) {
	if len(l.args) > 0 {
		l.args = append(l.args, word)
		return following, nil
	}
	for rest := word[1:]; rest != ""; {
		letter, value := rest[:1], "true"
		flag := l.command().ownFlags().find(letter)
		if name, aliased := l.command().Aliases[letter]; aliased {
			flag = l.allFlags().find(name)
		}
		switch rest = rest[1:]; {
		case isUnknown(letter):
			return following, ErrCannotTell
		case flag == nil:
			return following, l.unknownFlag("-" + letter)
		case flag.placeholder == "":
		case rest != "":
			value, rest = rest, ""
		case len(following) == 0:
			return following, Usagef("-%s needs a value, as in -%[1]s %s", letter, flag.placeholder)
		default:
			value, following = following[0], following[1:]
		}
		l.flags = append(l.flags, "--"+flag.name+"="+value)
	}
	return following, nil
}

// groupFlags are those that stand between a getopt group's name and its command.
func (l *line) groupFlags() Flags {
	if group := l.getoptGroup(); group != nil && group != l.command() {
		return group.Flags
	}
	return nil
}

// withGetoptStatus makes a mistake in the arguments exit 1, as gsutil does.
func (l *line) withGetoptStatus(err error) error {
	if l.getoptGroup() != nil && ExitCode(err) == exitUsage && !IsUnsupported(err) {
		return WithExitCode(exitFailure, err)
	}
	return err
}
