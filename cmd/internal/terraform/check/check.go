package check

import (
	"path"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

// Validator finds what gcops would refuse of a line that starts with one of its names.
type Validator func(args []string) error

func newReport() *Report {
	return &Report{Calls: []Call{}, Programs: []Need{}, Shell: []Need{}, Unread: []configuration.Gap{}}
}

// Tree checks every site of the configurations.
func (v Validator) Tree(tree *configuration.Tree) *Report {
	report := v.Sites(tree.Sites...)
	report.Unread = append(report.Unread, tree.Gaps...)
	return report
}

// Sites checks all that the sites would run.
func (v Validator) Sites(sites ...*configuration.Site) *Report {
	report := newReport()
	checked, functions := map[reading]bool{}, map[string]bool{}
	for _, site := range sites {
		if site.Fault != "" {
			report.Calls = append(report.Calls, Call{Place: site.Place, Verdict: Refused, Reason: site.Fault, nth: -1})
		}
		if site.Partial {
			report.Calls = append(report.Calls, Call{Place: site.Place, Verdict: CannotTell, Reason: "its expressions are too large to follow", nth: -1})
		}
		for _, run := range site.Runs {
			checker{v, report, run, checked, functions}.program()
		}
	}
	report.Programs = slices.DeleteFunc(report.Programs, func(need Need) bool { return functions[need.Name] })
	report.tidy()
	return report
}

// checker follows one run into its scripts.
type checker struct {
	validate  Validator
	report    *Report
	run       configuration.Run
	checked   map[reading]bool
	functions map[string]bool // which a script may have from a file that it sources
}

func (c checker) program() {
	words := c.run.Words
	if len(words) > 1 && baseName(words[0].String()) == "env" {
		words = words[1:]
	}
	name, at := baseName(words[0].String()), words[0].PlaceOf(1, "")
	var args []string
	for _, word := range words {
		args = append(args, word.String())
	}
	inline := slices.IndexFunc(args[:len(args)-1], isInlineOption)
	switch {
	case name == "gcops" && inline == 1:
		if _, err := script.Inspect(args[2]); err != nil && !isUnknown(args[2]) {
			c.report.Calls = append(c.report.Calls, Call{Place: words[2].PlaceOf(1, ""), Verdict: Refused, Reason: firstLine(err), nth: -1})
		}
		c.script(words[2], c.run.Dir)
	case isTool(name):
		c.report.Calls = append(c.report.Calls, c.validate.judge(at, args, true))
	case isShell(name) && inline > 0:
		c.needs(at, name)
		c.script(words[inline+1], c.run.Dir)
	case isShell(name) || strings.ContainsAny(args[0], `/\`) && !isSystemPath(args[0]):
		if isShell(name) {
			c.needs(at, name)
			args = args[1:]
		}
		if i := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") }); i >= 0 {
			c.file(at, args[i], c.run.Dir)
		}
	default:
		c.needs(at, name)
		for _, word := range words[1:] {
			c.otherLanguage(word, name)
			c.otherLanguagesFile(word.String(), c.run.Dir)
		}
	}
}

func (c checker) needs(at configuration.Place, program string) {
	if strings.Contains(program, unknown) {
		c.cannotTell(at, "", "the program is known only when it runs")
	} else {
		c.report.Programs = append(c.report.Programs, Need{at, program})
	}
}

func (c checker) cannotTell(at configuration.Place, command, reason string) {
	c.report.Calls = append(c.report.Calls, Call{Place: at, Verdict: CannotTell, Command: command, Reason: legible(reason), nth: -1})
}

func baseName(program string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/")))
	if strings.HasPrefix(name, "gcops_") { // a vendored binary
		return "gcops"
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "zsh"}, name)
}

// isInlineOption tells -c, -ec and their kin.
func isInlineOption(arg string) bool {
	letters, isOption := strings.CutPrefix(arg, "-")
	return isOption && strings.Contains(letters, "c") && strings.Trim(letters, "ceiluvx") == ""
}

func isSystemPath(program string) bool {
	return strings.HasPrefix(program, "/bin/") || strings.HasPrefix(program, "/usr/") || strings.HasPrefix(program, "/sbin/")
}
