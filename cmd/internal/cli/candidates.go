package cli

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"
)

// patience is how long a person at a prompt waits for names from an API.
const patience = time.Second

// listers are the commands that know a flag's values, with the key that holds each.
var listers = map[string][]string{
	"project": {"projects", "list", "--format=value(projectId)"},
	"zone":    {"compute", "zones", "list", "--format=value(name)"},
	"region":  {"compute", "regions", "list", "--format=value(name)"},
}

// candidates are lines of a word, a tab and what it means. urfave/cli's own completion is not used:
// it would run the command when the words hold "--".
func (c *Call) candidates(words []string) (lines []string) {
	before, partial := words[:len(words)-1], strings.TrimSpace(words[len(words)-1])
	l, err := sortWords(c.line.path[0], before)
	if IsUnsupported(err) {
		return nil
	}
	offer := func(meaning, prefix string, words ...string) {
		for _, word := range words {
			if strings.HasPrefix(prefix+word, partial) {
				lines = append(lines, prefix+word+"\t"+meaning+"\n")
			}
		}
	}
	name, _, hasValue := strings.Cut(strings.TrimLeft(partial, "-"), "=")
	flags := l.allFlags()
	switch awaiting := l.awaiting(before); {
	case awaiting != nil:
		offer(awaiting.usage, "", c.valuesOf(awaiting, l)...)
	case strings.HasPrefix(partial, "-") && hasValue:
		if flag := flags.find(name); flag != nil {
			offer(flag.usage, "--"+name+"=", c.valuesOf(flag, l)...)
		}
	case strings.HasPrefix(partial, "-"):
		for _, flag := range flags.specs() {
			if flag.placeholder == "" {
				offer(flag.usage, "--", flag.name)
			} else {
				offer(flag.usage, "--", flag.name+"=")
			}
		}
	case l.command().isGroup():
		for _, child := range l.children() {
			offer(child.Summary, "", child.Name)
		}
	default:
		offer("", "", c.namesFor(l)...)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// awaiting is the flag at the end of the words, if that still needs its value.
func (l *line) awaiting(words []string) *spec {
	if len(words) == 0 || !strings.HasPrefix(words[len(words)-1], "--") {
		return nil
	}
	if flag := l.allFlags().find(words[len(words)-1][2:]); flag != nil && flag.placeholder != "" {
		return flag
	}
	return nil
}

func (c *Call) valuesOf(flag *spec, l *line) []string {
	if lister := listers[flag.name]; lister != nil {
		return c.listed(lister, l)
	}
	return flag.words
}

// namesFor asks the list command beside one that takes a name.
func (c *Call) namesFor(l *line) []string {
	args, siblings := l.command().Action.Args, l.words()[:len(l.path)-2]
	if args.Min == 0 || len(l.args) > 0 && args.Max != Unlimited || l.command().Name == "create" {
		return nil
	}
	return c.listed(append(siblings, "list", "--format=value(name.basename())"), l)
}

// listed runs a list with those of the typed flags that it has too, as --zones stands for --zone. A failure offers nothing.
func (c *Call) listed(words []string, typed *line) []string {
	list, err := sortWords(c.line.path[0], words)
	if err != nil {
		return nil
	}
	list.query = true
	for _, flag := range typed.flags {
		name, value, _ := strings.Cut(flag[2:], "=")
		if name != formatFlag.name && list.addPair(Pair{name, value}) != nil {
			_ = list.addPair(Pair{name + "s", value})
		}
	}
	ctx, cancel := context.WithTimeout(c, patience)
	defer cancel()
	var names strings.Builder
	process := c.Process
	process.Stdin, process.Stdout, process.Stderr = nil, &names, io.Discard
	_ = list.run(ctx, process, nil)
	// A shell inserts these as they are, so only plain ones are offered.
	return slices.DeleteFunc(strings.Fields(names.String()), func(name string) bool {
		return strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789-_.@") != ""
	})
}
