package cli

import (
	"embed"
	"io"
	"os"
	"os/exec"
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
				_, err := io.WriteString(c.Output(), strings.Join(c.candidates(c.Args), ""))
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
				_, err = io.WriteString(c.Output(), strings.ReplaceAll(string(script), "NAMES", strings.Join(c.ownNames(), " ")))
			}
			return err
		}},
	}
}

// ownNames are gcops, and those of its other names that lead to this binary. The real gcloud keeps its own completion.
func (c *Call) ownNames() []string {
	names := []string{c.line.path[0].Name}
	path, _ := os.Executable()
	self, _ := os.Stat(path)
	for _, name := range []string{"gcloud", "gsutil"} {
		found, _ := exec.LookPath(name)
		if other, err := os.Stat(found); err == nil && os.SameFile(self, other) {
			names = append(names, name)
		}
	}
	return names
}
