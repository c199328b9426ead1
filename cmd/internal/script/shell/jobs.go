package shell

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

// A job is a goroutine, so its $! is a number that no system gives to a process.
const firstJobID = 2_100_000_001

type job struct {
	id       int
	parent   *shell
	kill     context.CancelCauseFunc
	done     chan struct{}
	status   int
	detached chan struct{} // closed once only another program is left, which holds none of the script's output
}

func (j *job) running() bool {
	select {
	case <-j.done:
		return false
	default:
		return true
	}
}

// jobs are those of a whole script.
type jobs struct {
	mutex sync.Mutex
	all   []*job
}

func (js *jobs) add(j *job) {
	js.mutex.Lock()
	defer js.mutex.Unlock()
	j.id, js.all = firstJobID+len(js.all), append(js.all, j)
}

func (js *jobs) at(index int) *job {
	js.mutex.Lock()
	defer js.mutex.Unlock()
	if index < 0 || index >= len(js.all) {
		return nil
	}
	return js.all[index]
}

func (js *jobs) named(id string) *job {
	number, _ := strconv.Atoi(id)
	return js.at(number - firstJobID)
}

// finish waits for the jobs, as Terraform waits for whatever holds a shell's output.
// Those of a stopped script pass the signal on, and name any operation that is still running.
func (js *jobs) finish(life context.Context) {
	patience, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(life, func() { time.AfterFunc(3*system.Grace, cancel) })()
	for i := 0; js.at(i) != nil; i++ {
		select {
		case <-js.at(i).done:
		case <-js.at(i).detached:
		case <-patience.Done():
		}
	}
	for i := 0; js.at(i) != nil && life.Err() != nil; i++ {
		select {
		case <-js.at(i).done:
		case <-patience.Done():
		}
	}
}

// launch runs a subshell beside its parent.
func (s *shell) launch(child *shell, body func(*job)) *job {
	child.part()
	j := &job{parent: s, done: make(chan struct{}), detached: make(chan struct{})}
	child.ctx, j.kill = context.WithCancelCause(s.ctx)
	s.jobs.add(j)
	go func() {
		defer close(j.done)
		j.status = child.live(func() { body(j) })
	}()
	return j
}

func (s *shell) startJob(stmt *syntax.Stmt) {
	child := s.fork()
	if nothing, err := os.Open(os.DevNull); err == nil && !s.hasPipedInput {
		child.files.put(0, &stream{file: nothing})
	} else {
		_ = nothing.Close()
	}
	s.lastJob = s.launch(child, func(j *job) {
		if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && child.isProgram(call.Args[0].Lit()) {
			child.detach = sync.OnceFunc(func() { close(j.detached) })
		}
		child.alone(stmt)
	})
	s.children = append(s.children, s.lastJob)
}

func (s *shell) isProgram(name string) bool { return s.functions[name] == nil && !IsBuiltin(name) }

// alone runs a statement that is all of a subshell.
func (s *shell) alone(stmt *syntax.Stmt) {
	if stmt.Negated {
		s.foreground(stmt, true)
	} else {
		s.command(stmt, true)
	}
}

func (s *shell) jobCalled(name string) *job {
	if place, ok := strings.CutPrefix(name, "%"); ok {
		s.refuse("job names such as %" + place + "; keep $! instead")
	}
	return s.jobs.named(name)
}

func (s *shell) wait(call invocation) (status int) {
	awaited := slices.DeleteFunc(slices.Clone(s.children), func(j *job) bool { return j.parent != s })
	if len(call.args) > 0 {
		awaited = nil
	}
	for _, name := range call.args {
		j := s.jobCalled(name)
		if j == nil || j.parent != s {
			if _, err := strconv.ParseUint(name, 10, 31); err != nil {
				return s.complain("wait: %q is no process number", name)
			}
			s.complain("wait: %s is no job of this shell", name)
			return 127
		}
		awaited = append(awaited, j)
	}
	for _, j := range awaited {
		select {
		case <-j.done:
		case <-s.ctx.Done():
			panic(stopped{})
		}
		status = j.status
	}
	if len(call.args) == 0 {
		s.children = nil
		return 0
	}
	s.children = slices.DeleteFunc(s.children, func(j *job) bool { return slices.Contains(awaited, j) })
	return status
}

func (s *shell) listJobs(call invocation) (status int) {
	if !call.has('p') || len(call.args) > 0 {
		s.refuse("`jobs` without -p")
	}
	var list strings.Builder
	for _, j := range s.children {
		if j.running() || !call.has('r') {
			fmt.Fprintln(&list, j.id)
		}
	}
	return s.print(list.String())
}

func (s *shell) disown(call invocation) (status int) {
	if len(call.args) == 0 && len(s.children) > 0 {
		s.children = s.children[:len(s.children)-1]
		return 0
	}
	before := len(s.children)
	s.children = slices.DeleteFunc(s.children, func(j *job) bool { return slices.Contains(call.args, strconv.Itoa(j.id)) })
	return statusIf(len(call.args) > 0 && before-len(s.children) == len(call.args))
}

// signalCalled knows the signals that end a process, under the numbers that all systems give them.
func signalCalled(name string) (signal syscall.Signal, known bool) {
	signal, known = map[string]syscall.Signal{
		"0": 0, "1": syscall.SIGHUP, "HUP": syscall.SIGHUP, "2": syscall.SIGINT, "INT": syscall.SIGINT, "3": syscall.SIGQUIT, "QUIT": syscall.SIGQUIT,
		"9": syscall.SIGKILL, "KILL": syscall.SIGKILL, "15": syscall.SIGTERM, "TERM": syscall.SIGTERM,
	}[strings.TrimPrefix(strings.ToUpper(name), "SIG")]
	return signal, known
}

// killArgs parts the signal from the processes.
func killArgs(args []string) (signal string, targets []string) {
	switch {
	case len(args) > 1 && args[0] == "-s":
		return args[1], args[2:]
	case len(args) > 0 && strings.HasPrefix(args[0], "-"):
		return args[0][1:], args[1:]
	}
	return "TERM", args
}

func (s *shell) kill(call invocation) (status int) {
	name, targets := killArgs(call.args)
	signal, known := signalCalled(name)
	if !known {
		s.refuse("`kill -" + name + "`")
	}
	if len(targets) == 0 {
		s.complain("kill: say which process")
		return 2
	}
	status = 1 // unless any of them is reached
	for _, target := range targets {
		id, err := strconv.Atoi(target)
		switch j := s.jobCalled(target); {
		case j != nil && j.running() && signal == 0:
		case j != nil && j.running() && (signal == syscall.SIGINT || signal == syscall.SIGQUIT): // which a job ignores
		case j != nil && j.running():
			j.kill(system.Stopped{Signal: signal})
		case err == nil && signal != 0 && (id <= 0 || id == os.Getpid()):
			s.refuse("a way to signal itself or a process group")
		case j != nil || err != nil || system.Kill(id, signal) != nil:
			s.complain("kill: cannot signal %s", target)
			continue
		}
		status = 0
	}
	return status
}
