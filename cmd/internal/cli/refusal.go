package cli

import (
	"fmt"
	"strings"

	"github.com/xrash/smetrics"
)

func (l *line) unknownCommand(word string, following []string) error {
	path := append(l.words(), word)
	// The word may be a group in gcloud, and then the next ones are part of the command too.
	table := l.path[0].Table
	inGcloud := table != nil && table.Lacks(path)
	for _, next := range following {
		belongs := len(path) == 1
		if inGcloud {
			belongs = table.Lacks(append(path, next))
		}
		if looksLikeFlag(next) || !belongs {
			break
		}
		path = append(path, next)
	}
	name := strings.Join(path, " ")
	if inGcloud {
		return Unsupportedf("gcops has no command %q, though gcloud does.\n`gcops api` can send its requests, and `%s --help` lists what gcops has.", name, l.name())
	}
	var known []string
	for _, child := range l.children() {
		known = append(known, child.Name)
	}
	return Unsupportedf("gcops has no command %q.%s\n`%s --help` lists what it has, and `gcops api` sends any other request.",
		name, suggestion(word, known), l.name())
}

func (l *line) unknownFlag(name string) error {
	var known []string
	for _, flag := range l.allFlags().specs() {
		known = append(known, "--"+flag.name)
	}
	return Unsupportedf("%q has no flag %s in gcops.%s\n`%s --help` lists its flags.",
		strings.Join(l.words(), " "), name, suggestion(name, known), l.name())
}

// suggestion offers a word only if a slip of the fingers would explain the difference.
func suggestion(typed string, known []string) string {
	nearest, least := "", min(len(strings.TrimLeft(typed, "-"))/2, 2)+1
	for _, word := range known {
		if distance := smetrics.WagnerFischer(typed, word, 1, 1, 1); distance < least {
			nearest, least = word, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf(" Did you mean %q?", nearest)
}
