// Package work is what `storage` and `gsutil` both do, once their flags are read.
package work

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/regex"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// maxList bounds a list of names on stdin or in a file.
const maxList = 64 * host.MiB

// Job says how a plan is carried out and reported.
type Job struct {
	transfer.Options
	Silent      bool // no progress and no summary
	ShowCreated bool // name each new version
	Rehearse    bool // only say on stderr what would be done
}

func engine(c *cli.Call) *transfer.Engine {
	return &transfer.Engine{Storage: c.Storage, Env: c.Env, Project: c.Project, Stdin: cmp.Or[io.Reader](c.Stdin, strings.NewReader("")), Stdout: c.Data()}
}

// Copy copies the arguments, or with fromStdin the lines there, to the last argument.
func (j Job) Copy(c *cli.Call, copying transfer.Copying, fromStdin bool) error {
	last := len(c.Args) - 1
	names, err := argsOrStdin(c, c.Args[:last], fromStdin)
	if err != nil {
		return err
	}
	places, err := parseAll(append(names, c.Args[last]), transfer.ParsePlace)
	if err != nil {
		return err
	}
	copying.Sources, copying.To = places[:len(names)], places[len(names)]
	plan, err := engine(c).PlanCopy(c, copying)
	if err != nil {
		return err
	}
	if len(plan.Steps) > 1 && (j.Attributes.MD5 != "" || j.Condition.Generation != nil && *j.Condition.Generation != 0) {
		return errors.New("an MD5 or a generation fits one object, and this copies several")
	}
	return j.run(c, plan)
}

// Remove deletes the arguments, or with fromStdin the lines there.
func (j Job) Remove(c *cli.Call, removal transfer.Removal, fromStdin bool) error {
	names, err := argsOrStdin(c, c.Args, fromStdin)
	if err != nil {
		return err
	}
	if removal.Targets, err = parseAll(names, InBucket); err != nil {
		return err
	}
	plan, err := engine(c).PlanRemoval(c, removal)
	if err != nil {
		return err
	}
	return j.run(c, plan)
}

// Sync makes the second argument like the first.
func (j Job) Sync(c *cli.Call, syncing transfer.Syncing) error {
	places, err := parseAll(c.Args, transfer.ParsePlace)
	if err != nil {
		return err
	}
	syncing.From, syncing.To = places[0], places[1]
	plan, err := engine(c).PlanSync(c, syncing)
	if err != nil {
		return err
	}
	return j.run(c, plan)
}

// CheckSources is the Check of a command that takes its sources as arguments or from stdin, and then others arguments more.
func CheckSources(fromStdin *cli.Typed[bool], others int) func(*cli.Call) error {
	return func(c *cli.Call) error {
		switch named := len(c.Args) > others; {
		case named && fromStdin.Get(c):
			return cli.Rejected(errors.New("name the sources either as arguments or on stdin"))
		case !named && !fromStdin.Get(c):
			return cli.Rejected(errors.New("an argument is missing: name what to work on, or give -I and list it on stdin"))
		}
		return CheckSchemes(c)
	}
}

// ToStdout is the Reads of cp, which changes nothing when it only prints.
func ToStdout(c *cli.Call) bool { return c.Args[len(c.Args)-1] == transfer.Stream }

// CheckSchemes refuses the URLs of other clouds.
func CheckSchemes(c *cli.Call) error {
	for _, arg := range c.Args {
		if strings.HasPrefix(arg, "s3://") {
			return cli.Unsupportedf("gcops has no s3:// URLs")
		}
	}
	return nil
}

func argsOrStdin(c *cli.Call, args []string, fromStdin bool) ([]string, error) {
	if !fromStdin {
		return slices.Clip(args), nil
	}
	return Lines(c, "-")
}

// Lines are those of a file, or with "-" of stdin, that are not blank.
func Lines(c *cli.Call, path string) (lines []string, err error) {
	text, err := c.ReadText(path, maxList)
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines, err
}

func parseAll[T any](texts []string, parse func(string) (T, error)) (all []T, err error) {
	all = make([]T, len(texts))
	for i, text := range texts {
		if all[i], err = parse(text); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// InBucket parses a URL that must name a bucket, or something in one.
func InBucket(text string) (storage.URL, error) {
	url, err := storage.ParseURL(text)
	if err == nil && url.Bucket == "" {
		err = fmt.Errorf("%s names no bucket; check for an unset variable", text)
	}
	return url, err
}

// Excluding parses Python regular expressions, which must match at the start of a name.
func Excluding(expressions ...string) (func(name string) (bool, error), error) {
	if len(expressions) == 0 || slices.Contains(expressions, "") {
		return nil, cli.Rejected(errors.New("an empty expression would exclude everything; check for an unset variable"))
	}
	patterns, err := parseAll(expressions, func(text string) (*regex.Pattern, error) { return new(regex.Compiler).Compile(text, "") })
	if cli.IsUnsupported(err) {
		return nil, cli.Unsupportedf("%w", err)
	}
	return func(name string) (bool, error) {
		for _, pattern := range patterns {
			if matches, err := pattern.MatchesStart(name); matches || err != nil {
				return matches, err
			}
		}
		return false, nil
	}, cli.Rejected(err)
}

// Gzipping says which files are stored packed: all, or those with one of the extensions.
func Gzipping(all bool, extensions []string) func(path string) bool {
	return func(path string) bool {
		return all || slices.ContainsFunc(extensions, func(extension string) bool {
			return strings.HasSuffix(path, "."+strings.TrimLeft(extension, " ."))
		})
	}
}
