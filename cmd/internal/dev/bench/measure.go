package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

// A program runs until it has had this many runs or this much time, and at least once.
const (
	mostRuns = 41
	mostTime = 2 * time.Second
)

// sample is one run of one program.
type sample struct {
	time                    time.Duration
	peakKB, requests, bytes int
	rendered                bool // the fake had to render a page, so the time is not the client's alone
	stdout                  [sha256.Size]byte
	calls                   []opstest.Request
}

// stage is a running fake and a scratch directory.
type stage struct {
	*opstest.Server
	dir string
}

func (s setting) start() (*stage, error) {
	fake, err := opstest.Start(s.options)
	if err != nil {
		return nil, err
	}
	if s.fill != nil {
		s.fill(fake)
	}
	dir, err := os.MkdirTemp("", "bench")
	if err == nil && s.plant != nil {
		err = s.plant(dir)
	}
	return &stage{fake, dir}, err
}

func (s *stage) close() {
	s.Close()
	_ = os.RemoveAll(s.dir)
}

// compare times the three programs, and fails if gcops and gcloud print different things.
func (s *stage) compare(w work) (gcloud, gcops, floor sample, err error) {
	if gcops, err = s.median(w, program{path: filepath.Join(*binDir, "gcops")}); err != nil {
		return
	}
	if *toolsDir != "" && !w.gcopsOnly {
		if gcloud, err = s.median(w, program{path: filepath.Join(*toolsDir, "bin", "gcloud"), real: true}); err != nil {
			return
		}
		if gcloud.stdout != gcops.stdout && w.via != terraform {
			return gcloud, gcops, floor, errors.New("gcops and gcloud print different things")
		}
	}
	if w.via == cli && !w.noFloor {
		floor, err = s.floor(gcops.calls, w.reset)
	}
	return
}

// floor repeats the requests that gcops made. The fake answers a repeated change with its operation.
func (s *stage) floor(calls []opstest.Request, reset func(*opstest.Server)) (sample, error) {
	type request struct{ Method, URL, Body string }
	var requests []request
	for _, call := range calls {
		if call.Method != "token" {
			requests = append(requests, request{call.HTTPMethod, s.URL + call.URL, call.Body})
		}
	}
	text, err := json.Marshal(requests)
	path := filepath.Join(s.dir, "requests.json")
	if err = errors.Join(err, os.WriteFile(path, text, 0o600)); err != nil {
		return sample{}, err
	}
	return s.median(work{line: path, reset: reset}, program{path: filepath.Join(*binDir, "floor")})
}

func (s *stage) median(w work, p program) (sample, error) {
	var samples []sample
	for spent, first := time.Duration(0), true; len(samples) < mostRuns && spent < mostTime; first = false {
		if w.reset != nil {
			w.reset(s.Server)
		}
		next, err := s.once(w, p)
		if err != nil {
			return sample{}, err
		}
		if !first || !next.rendered {
			samples, spent = append(samples, next), spent+next.time
		}
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	middle := samples[(len(samples)-1)/2]
	middle.peakKB = slices.MaxFunc(samples, func(a, b sample) int { return a.peakKB - b.peakKB }).peakKB
	return middle, nil
}

func (s *stage) once(w work, p program) (result sample, err error) {
	env, err := s.SignedInEnv(s.dir, p.real)
	if err != nil {
		return result, err
	}
	// An entry that is there already would not be written again.
	if err := os.WriteFile(filepath.Join(s.dir, "kubeconfig"), []byte(w.kubeconfig), 0o600); err != nil {
		return result, err
	}
	args, err := w.via.arguments(w.line, p, s.dir)
	if err != nil {
		return result, err
	}
	stdout, err := os.Create(filepath.Join(s.dir, "stdout"))
	if err != nil {
		return result, err
	}
	defer stdout.Close()
	figures, figuresIn, err := os.Pipe()
	if err != nil {
		return result, err
	}
	defer figures.Close()

	var stderr bytes.Buffer
	process := exec.Command(filepath.Join(*binDir, "stopwatch"), args...)
	process.Env = append(env, "PATH="+filepath.Dir(p.path)+":/usr/bin:/bin", "LANG=C.UTF-8")
	process.Dir, process.Stdout, process.Stderr, process.ExtraFiles = s.dir, stdout, &stderr, []*os.File{figuresIn}
	before, logged := s.Traffic(), len(s.Requests())
	if err := errors.Join(process.Run(), figuresIn.Close()); err != nil {
		return result, fmt.Errorf("%.200s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	after := s.Traffic()
	result = sample{
		requests: after.Requests - before.Requests, bytes: after.Bytes - before.Bytes,
		rendered: after.Rendered > before.Rendered, calls: s.Requests()[logged:],
	}
	digest := sha256.New()
	_, scanErr := fmt.Fscan(figures, &result.time, &result.peakKB)
	_, readErr := io.Copy(digest, io.NewSectionReader(stdout, 0, 1<<40))
	digest.Sum(result.stdout[:0])
	return result, errors.Join(scanErr, readErr)
}
