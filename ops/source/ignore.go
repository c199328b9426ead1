package source

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/host"
)

const (
	ignoreFile    = ".gcloudignore"
	gitIgnoreFile = ".gitignore"
	maxIgnoreFile = host.MiB
)

// Ignoring says which files of a directory stay behind. The zero value follows .gcloudignore. Where there is none but
// git is in use, it leaves out git's own files and what .gitignore lists.
type Ignoring struct {
	File    string   // in place of .gcloudignore, from the directory; it must exist
	Nothing bool     // every file goes, unless File is given
	Also    []string // names that stay behind where there is no ignore file, such as node_modules
	// PastGitIgnore sends what .gitignore lists where there is no ignore file.
	PastGitIgnore bool
}

// rules are patterns, of which the last that matches decides.
type rules []pattern

func (r rules) ignore(name string, isDir bool) bool {
	names := strings.Split("/"+foldCase(name), "/")
	for _, p := range slices.Backward(r) {
		if p.matches(names, isDir) {
			return !p.keeps
		}
	}
	return false
}

func (i Ignoring) rulesOf(dir string) (rules, error) {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name)) // a broken link is an ignore file that cannot be read
		return !host.IsAbsent(err)
	}
	switch {
	case filepath.IsAbs(i.File):
		return readRules(i.File, true)
	case i.File != "", !i.Nothing && exists(ignoreFile):
		return readRules(filepath.Join(dir, cmp.Or(i.File, ignoreFile)), true)
	case i.Nothing:
		return nil, nil
	}
	lines := append([]string{".git", gitIgnoreFile}, i.Also...)
	if !slices.ContainsFunc(lines, exists) {
		return nil, nil
	}
	if lines = append(lines, ignoreFile); exists(gitIgnoreFile) && !i.PastGitIgnore {
		lines = append(lines, "#!include:"+gitIgnoreFile)
	}
	return parseRules(lines, dir, true)
}

func readRules(path string, mayInclude bool) (rules, error) {
	text, err := host.Env{}.ReadText(path, maxIgnoreFile)
	if err != nil {
		return nil, fmt.Errorf("the ignore file cannot be read, so nothing was uploaded: %w", err)
	}
	if strings.Contains(text, "\x00") {
		return nil, fmt.Errorf("the ignore file %s is not text in one encoding, so nothing was uploaded; save it as UTF-8", path)
	}
	return parseRules(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), filepath.Dir(path), mayInclude)
}

// parseRules follows an inclusion only one level deep, as gcloud does.
func parseRules(lines []string, dir string, mayInclude bool) (all rules, _ error) {
	for _, line := range lines {
		comment, isComment := strings.CutPrefix(line, "#")
		included, includes := strings.CutPrefix(strings.TrimSpace(comment), "!include:")
		switch {
		case !isComment:
			if p, ok := parsePattern(line); ok {
				all = append(all, p)
			}
		case includes && strings.Contains(included, "/"):
			return nil, fmt.Errorf("an ignore file can include only files beside it, and not %q", included)
		case includes && mayInclude:
			more, err := readRules(filepath.Join(dir, strings.TrimSpace(included)), false)
			if err != nil {
				return nil, err
			}
			all = append(all, more...)
		}
	}
	return all, nil
}
