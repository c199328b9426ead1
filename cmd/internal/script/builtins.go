package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/rest"
)

// ownPrefix marks a call for builtin, which the interpreter would otherwise take itself.
const ownPrefix = "gcops:"

// redirectCall sees every call first, and sends those that the interpreter gets wrong or lacks to builtin.
func (s *shell) redirectCall(ctx context.Context, args []string) ([]string, error) {
	if tooDeep() {
		return nil, s.end(ctx, errTooDeep)
	}
	if status := s.jobs.current(ctx).killedWith(); status != 0 && args[0] != jobDone {
		return []string{"exit", strconv.Itoa(status)}, nil
	}
	s.countStep(ctx, args[0])
	if _, declared := s.functions.Load(args[0]); declared {
		return args, nil
	}
	switch args[0] {
	case "eval":
		text, err := s.reprint(strings.Join(args[1:], " "))
		if err != nil {
			return nil, s.end(ctx, err)
		}
		return []string{"eval", text}, nil
	case "source", ".":
		if len(args) > 1 {
			return slices.Concat([]string{"source", ownPrefix + args[1]}, args[2:]), nil
		}
	case "command", "type":
		if args[0] == "type" || len(args) > 1 && args[1] == "-v" {
			return locate(args), nil
		}
	case "test", "[":
		if i := slices.Index(args, "-v"); i > 0 && i+1 < len(args) && strings.Contains(args[i+1], "[") {
			return nil, s.end(ctx, unsupported(elementTest))
		}
		if operand, found := badNumber(args); found {
			fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "%s: %q is not a whole number\n", args[0], operand)
			return []string{ownPrefix + "status", "2"}, nil
		}
	case "exit":
		s.exitFromTrap(ctx, args[1:])
	case "return":
		if len(args) == 1 {
			return []string{"return", strconv.Itoa(interp.HandlerCtx(ctx).LastExitStatus)}, nil
		}
	case "disown": // no job is ever sent SIGHUP
		return []string{"true"}, nil
	case "echo", "set", "shopt", "trap", "printf", "read", "umask", "wait", "kill", "jobs",
		"bg", "bind", "caller", "compgen", "complete", "compopt", "enable", "fc", "fg", "history", "logout", "newgrp", "suspend", "ulimit":
		return slices.Concat([]string{ownPrefix + args[0]}, args[1:]), nil
	}
	return args, nil
}

// builtin ends the script at an option that is lacking, where the interpreter would carry on without it.
func (s *shell) builtin(ctx context.Context, name string, args []string) error {
	call := interp.HandlerCtx(ctx)
	native := func(args ...string) error { return call.Builtin(ctx, slices.Concat([]string{name}, args)) }
	lacks := func(words ...string) error {
		return s.end(ctx, unsupported("`"+strings.Join(slices.Concat([]string{name}, words), " ")+"`"))
	}
	var err error
	switch name {
	case "job", "done", "wait", "kill", "jobs":
		return s.jobControl(ctx, name, args)
	case "echo":
		return s.echo(ctx, args)
	case "read":
		if i := slices.IndexFunc(args, isLackingReadOption); i >= 0 {
			return lacks(args[i])
		}
		return native(args...)
	case "trap":
		return s.trap(ctx, args)
	case "trapped":
		s.reportNewFailure(call.Stdout)
	case "status":
		status, _ := strconv.Atoi(strings.Join(args[:min(len(args), 1)], ""))
		return exitStatus(status)
	case "lenient": // set +e, leaving $? as it is
		return cmp.Or(call.Builtin(ctx, []string{"set", "+e"}), exitStatus(call.LastExitStatus))
	case "set":
		err = native(withoutErrtrace(args)...)
	case "shopt":
		err = native(args...)
	case "printf":
		if len(args) > 0 && strings.HasPrefix(args[0], "-") {
			if args[0] != "--" {
				return lacks(args[0])
			}
			args = args[1:]
		}
		if native(args...) != nil { // the format may be a key
			return s.end(ctx, unsupported("a directive in this printf format"))
		}
	case "umask":
		err = umask(args)
	default:
		return lacks()
	}
	if err != nil {
		return lacks(args[:min(len(args), 1)]...)
	}
	return nil
}

// isLackingReadOption looks no further than a letter that takes a value.
func isLackingReadOption(word string) bool {
	letters := strings.TrimLeft(word, "-rsa")
	return strings.HasPrefix(word, "-") && letters != "" && !strings.ContainsAny(letters[:1], "pdnN")
}

// locate lets `command -v gcloud` and `type gcloud` find this program.
func locate(args []string) []string {
	args = slices.Clone(args)
	for i, name := range args {
		if isOwnName(name) {
			args[i] = self()
		}
	}
	return args
}

// echo is bash's. The interpreter's would not notice a closed pipe or a full disk.
func (s *shell) echo(ctx context.Context, args []string) error {
	end, escapes := "\n", false
	for ; len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == ""; args = args[1:] {
		if escapes = strings.Contains(args[0], "e") || escapes && !strings.Contains(args[0], "E"); strings.Contains(args[0], "n") {
			end = ""
		}
	}
	text := strings.Join(args, " ")
	if escapes {
		text, _, _ = expand.Format(&expand.Config{}, text, nil)
	}
	call := interp.HandlerCtx(ctx)
	switch _, err := io.WriteString(s.guard(call.Stdout), text+end); {
	case errors.Is(err, syscall.EPIPE):
		return call.Builtin(ctx, []string{"exit", "141"})
	case err != nil:
		return complain(ctx, 1, "echo: %v", err)
	}
	return nil
}

var numberTests = []string{"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}

// badNumber finds an operand of -eq or its kin that the interpreter would take for 0.
func badNumber(args []string) (operand string, found bool) {
	for i := 1; i+1 < len(args); i++ {
		if slices.Contains(numberTests, args[i]) && args[i-1] != "=" && args[i+1] != "=" {
			for _, operand := range []string{args[i-1], args[i+1]} {
				if _, err := strconv.ParseInt(strings.TrimSpace(operand), 10, 64); err != nil {
					return operand, true
				}
			}
		}
	}
	return "", false
}

// withoutErrtrace drops -E, because functions here always inherit the ERR trap.
func withoutErrtrace(args []string) (kept []string) {
	for i := 0; i < len(args); i++ {
		switch word := args[i]; {
		case word == "--" || !strings.HasPrefix(word, "-"):
			return append(kept, args[i:]...)
		case word == "-o" && i+1 < len(args) && args[i+1] == "errtrace":
			i++
		case strings.HasSuffix(word, "o") && i+1 < len(args):
			i++
			kept = append(kept, strings.ReplaceAll(word, "E", ""), args[i])
		case word != "-E":
			kept = append(kept, strings.ReplaceAll(word, "E", ""))
		}
	}
	return kept
}

// sleep takes what GNU's does: several spans, with fractions and units.
func sleep(ctx context.Context, args []string) error {
	var total time.Duration
	for _, text := range args {
		span, err := cli.ParseDuration(text)
		if err != nil {
			return complain(ctx, 1, "sleep: %v", err)
		}
		total += span
	}
	if len(args) == 0 {
		return complain(ctx, 1, "sleep: say how long")
	}
	if rest.Sleep(ctx, total) != nil {
		return interp.ExitStatus(stoppedBy(ctx).exitCode())
	}
	return nil
}

// complain fails one command, and leaves it to the script what follows.
func complain(ctx context.Context, status interp.ExitStatus, format string, args ...any) error {
	fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, format+"\n", args...)
	return status
}
