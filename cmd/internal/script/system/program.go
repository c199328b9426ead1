package system

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/gcops/gcops/ops/host"
)

// Program is another program, with all that it inherits.
type Program struct {
	Path  string
	Args  []string
	Env   host.Env
	Umask Umask
	Grace time.Duration // from a signal until it is killed

	Started func() // may be nil
	Linger  func() // if set, the program counts as running until this returns
}

// ErrNotStarted wraps the system's reason.
var ErrNotStarted = errors.New("cannot be started")

// Run returns the program's exit status. When the context ends, so does the program, with all that it has started.
func (p Program) Run(ctx context.Context) (status int, err error) {
	attributes, grouped := startAttributes()
	release := p.Umask.Hold()
	process, err := os.StartProcess(p.Path, p.Args, &os.ProcAttr{Dir: p.Env.Dir, Env: p.Env.Vars, Files: inheritable(p.Env.Files), Sys: attributes})
	release()
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrNotStarted, errors.Unwrap(err))
	}
	if p.Started != nil {
		p.Started()
	}
	stopped := make(chan struct{})
	unwatch := context.AfterFunc(ctx, func() {
		defer close(stopped)
		family{process, grouped, map[int]bool{process.Pid: true}}.stop(SignalOf(ctx), p.Grace)
	})
	state, err := process.Wait()
	if p.Linger != nil {
		linger(p.Linger, stopped)
	}
	if !unwatch() {
		<-stopped
	}
	if err != nil {
		return 0, err
	}
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return StatusOf(Stopped{wait.Signal()}), nil
	}
	return state.ExitCode(), nil
}

// linger gives up soon after a stop, which a program that has left the family may have survived.
func linger(wait func(), stopped <-chan struct{}) {
	done := make(chan struct{})
	go func() { wait(); close(done) }()
	select {
	case <-done:
	case <-stopped:
		select {
		case <-done:
		case <-time.After(Grace):
		}
	}
}

func inheritable(files map[int]*os.File) []*os.File {
	list := make([]*os.File, min(mostFiles, 1+slices.Max(append(slices.Collect(maps.Keys(files)), 2))))
	for number := range list {
		list[number] = files[number]
	}
	return list
}

// family is a program and whatever it has started.
type family struct {
	leader  *os.Process
	grouped bool // it has a process group of its own
	known   map[int]bool
}

// entry is a line in the system's table of live processes.
type entry struct{ id, parent, group int }

func (f family) stop(signal syscall.Signal, grace time.Duration) {
	if f.signal(signal); signal == Abort {
		// That has ended the shells. Some other programs take no notice of it.
		waitUntil(grace, func() bool { return !slices.Contains(f.members(), f.leader.Pid) })
		f.signal(syscall.SIGTERM)
		grace = Grace
	}
	if !waitUntil(grace, func() bool { return len(f.members()) == 0 }) {
		f.signal(syscall.SIGKILL)
	}
}

// signal reaches parents before their children, so that no shell sees a command end and starts the next.
func (f family) signal(signal syscall.Signal) {
	members := f.members()
	if f.grouped {
		send(-f.leader.Pid, signal)
	}
	for _, id := range members {
		if !f.grouped || groupOf(id) != f.leader.Pid {
			send(id, signal)
		}
	}
}

// members are those alive, parents first. One that was seen before stays a member when its parent ends.
func (f family) members() (ids []int) {
	table := processTable()
	if len(table) == 0 && f.leader.Signal(syscall.Signal(0)) == nil { // Linux with no /proc
		return []int{f.leader.Pid}
	}
	children, alive := map[int][]int{}, map[int]bool{}
	for _, each := range table {
		children[each.parent] = append(children[each.parent], each.id)
		alive[each.id] = f.known[each.id] || f.grouped && each.group == f.leader.Pid
	}
	for _, each := range table {
		if alive[each.id] && !alive[each.parent] {
			ids = append(ids, each.id)
		}
	}
	for i := 0; i < len(ids); i++ {
		f.known[ids[i]] = true
		ids = append(ids, children[ids[i]]...)
		delete(children, ids[i])
	}
	return ids
}

func waitUntil(limit time.Duration, done func() bool) bool {
	for start, pause := time.Now(), time.Millisecond; !done(); pause = min(2*pause, 50*time.Millisecond) {
		if time.Since(start) > limit {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
