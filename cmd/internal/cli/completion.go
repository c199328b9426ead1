package cli

import (
	"embed"
	"io"
	"slices"
	"strings"
)

//go:embed completions
var completions embed.FS

// Completion is `gcops completion`. Each shell's script asks the binary, so it never goes stale.
var Completion = &Command{
	Name:    "completion",
	Summary: "Print a shell's completion script",
	Commands: []*Command{
		completionFor("bash", "source <(gcops completion bash)"),
		completionFor("zsh", "source <(gcops completion zsh)"),
		completionFor("fish", "gcops completion fish | source"),
		completionFor("powershell", "gcops completion powershell | Out-String | Invoke-Expression"),
		{
			Name:     "candidates",
			Summary:  "List what the last of these words could become",
			Examples: []string{"gcops completion candidates -- compute inst"},
			Action: Action{ReadOnly: true, Args: OneOrMore("WORD"), Run: func(c *Call) error {
				_, err := io.WriteString(c.Output(), strings.Join(candidates(c.line.path[0], c.Args), ""))
				return err
			}},
		},
	},
}

func completionFor(shell, setup string) *Command {
	return &Command{
		Name:     shell,
		Summary:  "Print the completion script for " + shell,
		Details:  "Add this to the shell's start-up file:\n\n    " + setup,
		Examples: []string{"gcops completion " + shell},
		Action: Action{ReadOnly: true, Run: func(c *Call) error {
			script, err := completions.ReadFile("completions/" + shell)
			if err == nil {
				_, err = c.Output().Write(script)
			}
			return err
		}},
	}
}

// candidates are lines of a word, a tab and what it means. urfave/cli's own completion is not used:
// it would run the command when the words hold "--".
func candidates(root *Command, words []string) (lines []string) {
	before, partial := words[:len(words)-1], strings.TrimSpace(words[len(words)-1])
	l, err := sortWords(root, before)
	if IsUnsupported(err) {
		return nil
	}
	offer := func(word, meaning string) {
		if strings.HasPrefix(word, partial) {
			lines = append(lines, word+"\t"+meaning+"\n")
		}
	}
	for _, child := range l.children() {
		offer(child.Name, child.Summary)
	}
	for _, flag := range l.allFlags().specs() {
		switch name := "--" + flag.name; {
		case strings.HasPrefix(partial, name+"="):
			for _, word := range flag.words {
				offer(name+"="+word, flag.usage)
			}
		case !strings.HasPrefix(partial, "-"):
		case flag.placeholder == "":
			offer(name, flag.usage)
		default:
			offer(name+"=", flag.usage)
		}
	}
	slices.Sort(lines)
	return lines
}
