package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

// reading is a file under one run's variables and directory. Each is checked once, which also ends a cycle.
type reading struct{ path, dir, environment string }

// script checks a shell script, whose own directory is dir.
func (c checker) script(text configuration.Text, dir string) {
	source := prepare(text.String(), c.run.Environment)
	survey, err := script.Inspect(source.text)
	if err != nil {
		c.cannotTell(text.PlaceOf(1, ""), "", "gcops cannot read the script: "+firstLine(err))
		return
	}
	for _, name := range source.functions {
		c.functions[name] = true
	}
	earlier, judged := map[configuration.Place]int{}, map[int]bool{}
	for _, found := range survey.Calls {
		call := c.validate.judge(text.PlaceOf(found.Line, found.Words[0]), found.Words, found.Open)
		if found.Open && call.Verdict == Refused && !slices.ContainsFunc(found.Words, isUnknown) { // xargs adds the rest
			call = c.validate.judge(call.Place, append(found.Words, unknown), true)
		}
		call.nth = earlier[call.Place]
		earlier[call.Place]++
		c.report.Calls, judged[found.Line] = append(c.report.Calls, call), true
	}
	for _, handed := range source.handed {
		if !judged[handed.line] {
			c.cannotTell(text.PlaceOf(handed.line, handed.tool), handed.tool, "its line is handed to "+handed.to)
		}
	}
	for _, computed := range survey.Computed {
		c.cannotTell(text.PlaceOf(computed.Line, ""), "", "the command is known only when it runs")
	}
	for _, program := range survey.Programs {
		c.needs(text.PlaceOf(program.Line, ""), baseName(program.Name))
	}
	if need := survey.NeedsShell; need != nil {
		c.report.Shell = append(c.report.Shell, Need{text.PlaceOf(need.Line, ""), legible(need.Name)})
	}
	for _, file := range survey.Files {
		c.file(text.PlaceOf(file.Line, ""), file.Name, dir)
	}
	for _, path := range source.otherLanguages {
		c.otherLanguagesFile(path, dir)
	}
}

func isUnknown(word string) bool { return strings.Contains(word, unknown) }

// find guesses where a script has gone by the time that it names a file, and what an unknown start of the path is.
func (c checker) find(name, dir string) string {
	if i := strings.LastIndex(name, unknown); i >= 0 {
		name = "." + name[i+1:]
	}
	for _, from := range []string{c.run.Dir, dir, c.run.ModuleDir} {
		path := c.run.Resolve(from, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// file checks a file that is run or sourced.
func (c checker) file(at configuration.Place, name, dir string) {
	if isSystemPath(name) {
		c.needs(at, baseName(name))
		return
	}
	path := c.find(name, dir)
	if path == "" {
		c.cannotTell(at, "", fmt.Sprintf("it runs %s, which is not there to read", filepath.Base(name)))
		return
	}
	key := reading{path, c.run.Dir, fmt.Sprint(c.run.Environment)}
	if c.checked[key] {
		return
	}
	c.checked[key] = true
	text, err := configuration.ReadText(path)
	if err != nil || isUnknown(text.String()) {
		c.cannotTell(at, "", fmt.Sprintf("it runs %s, which is not a script that gcops can read", filepath.Base(name)))
		return
	}
	language, named := languageOf(path, text.String())
	if named {
		c.needs(text.PlaceOf(1, ""), language)
	}
	if isShell(language) {
		c.script(text, filepath.Dir(path))
	} else {
		c.otherLanguage(text, language)
	}
}

// languageOf is the program that runs a file, and whether its #! line names that.
func languageOf(path, text string) (program string, named bool) {
	first, _, _ := strings.Cut(text, "\n")
	if line, found := strings.CutPrefix(first, "#!"); found {
		for word := range strings.FieldsSeq(line) {
			if baseName(word) != "env" && word[0] != '-' {
				return baseName(word), true
			}
		}
	}
	if isOtherLanguage(path) {
		return "a " + filepath.Ext(path) + " file", false
	}
	return "sh", false
}

func isOtherLanguage(path string) bool {
	return slices.Contains([]string{".py", ".ps1", ".bat", ".js", ".rb", ".pl"}, filepath.Ext(path))
}

func (c checker) otherLanguagesFile(name, dir string) {
	if path := c.find(name, dir); path != "" && isOtherLanguage(path) {
		text, _ := configuration.ReadText(path)
		language, _ := languageOf(path, text.String())
		c.otherLanguage(text, language)
	}
}

// otherLanguage can only point at the lines that name a tool.
func (c checker) otherLanguage(text configuration.Text, language string) {
	for i, line := range strings.Split(text.String(), "\n") {
		if tool := toolIn(line); tool != "" && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			c.cannotTell(text.PlaceOf(i+1, ""), tool, "gcops reads only shell scripts, and this is for "+language)
		}
	}
}

// toolIn is the first tool that the text has as a word, or "".
func toolIn(text string) string {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("_-.", r) }) {
		if isTool(word) {
			return word
		}
	}
	return ""
}
