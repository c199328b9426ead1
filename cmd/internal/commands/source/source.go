// Package source declares `gcops source`.
package source

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops source`.
var Group = &cli.Command{Name: "source", Summary: "Work with Cloud Source Repositories", Commands: []*cli.Command{
	{Name: "repos", Summary: "Work with repositories", Commands: []*cli.Command{clone}},
}}

var api = &service.Service{Name: "sourcerepo", Path: "v1"}

const helperKey = "credential.https://source.developers.google.com/.helper="

var clone = &cli.Command{
	Name:     "clone",
	Summary:  "Clone a repository with git, which then signs in through gcops",
	Examples: []string{"gcops source repos clone shop --dry-run"},
	Action: cli.Action{Args: cli.Args{Usage: "REPOSITORY [DIRECTORY]", Min: 1, Max: 2}, Run: func(c *cli.Call) error {
		project, err := c.Project(c)
		if err != nil {
			return err
		}
		// A repository's name may hold slashes.
		repository, err := c.Client(api).Get(c, resource.Join("projects", project, "repos").Child(strings.Split(c.Args[0], "/")...))
		if err != nil {
			return err
		}
		if mirrored := repository.Text("mirrorConfig.url"); mirrored != "" {
			c.Warn("This repository mirrors " + mirrored + ", so a push to it has no effect.")
		}
		helper, err := helperLine(c)
		if err != nil {
			return err
		}
		// The empty value keeps other helpers from storing the token.
		err = git(c, "clone", "--config", helperKey, "--config", helperKey+helper, "--", repository.Text("url"), c.Env.Path(c.Args[len(c.Args)-1]))
		if err != nil {
			return err
		}
		return shape.PrintNothing(c)
	}},
}

// helperLine is the shell line by which git asks this program for a token.
func helperLine(c *cli.Call) (string, error) {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program) // a script's links to it are temporary
	}
	words := []string{filepath.ToSlash(program), "auth", "git-helper"}
	if account := c.Config.Get(config.Account); account != "" {
		words = append(words, "--account="+account)
	}
	if chain := c.Config.Get(config.Impersonate); chain != "" {
		words = append(words, "--impersonate-service-account="+chain)
	}
	for i := 0; i < len(words) && err == nil; i++ {
		words[i], err = syntax.Quote(words[i], syntax.LangPOSIX)
	}
	return "!" + strings.Join(words, " ") + " --ignore-unknown", err
}

func git(c *cli.Call, words ...string) error {
	if c.DryRun() {
		c.API.Progress.Report(progress.Planned, "RUN git", strings.Join(words, " "))
		return nil
	}
	path, err := interp.LookPathDir(c.Env.Path("."), expand.ListEnviron(c.Env.Vars...), "git")
	if err != nil {
		return fmt.Errorf("this command needs git: %w", err)
	}
	run := exec.CommandContext(c, path, words...)
	run.Env, run.Dir, run.Stdout, run.Stderr = c.Env.Vars, c.Env.Dir, c.Stdout, c.Stderr
	if err := run.Run(); err != nil {
		return fmt.Errorf("git %s: %w", words[0], err)
	}
	return nil
}
