package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/dev/emulator"
)

// median runs a peer as often as the other tables do, and at most seven times.
func (t transfer) median(peer string) (sample, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return sample{}, err
	}
	defer os.RemoveAll(dir)
	if err := t.fill(filepath.Join(dir, "data")); err != nil {
		return sample{}, err
	}
	var samples []sample
	for spent := time.Duration(0); len(samples) < 7 && spent < mostTime; {
		next, err := t.once(peer, dir)
		if err != nil {
			return sample{}, err
		}
		samples, spent = append(samples, next), spent+next.time
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	middle := samples[(len(samples)-1)/2]
	middle.peakKB = slices.MaxFunc(samples, func(a, b sample) int { return a.peakKB - b.peakKB }).peakKB
	return middle, nil
}

// once times one run against a new server, and checks that both sides then hold everything.
func (t transfer) once(peer, dir string) (result sample, err error) {
	var store string
	if t.onRequest {
		store = filepath.Join(dir, "store")
		defer os.RemoveAll(store)
	}
	server, err := emulator.Start(*toolsDir, store)
	if err != nil {
		return result, err
	}
	defer server.Close()
	gcops := func(words string) (string, error) {
		command := exec.Command(filepath.Join(*binDir, "gcops"), "-c", words)
		command.Dir, command.Env = dir, emulator.Env(server.Plain, dir)
		out, err := command.CombinedOutput()
		return string(out), err
	}
	setUp := map[direction]string{down: " && gsutil -q cp -r data/* gs://bench && rm -r data/*", compare: " && gsutil -q rsync -r data gs://bench"}
	if out, err := gcops("gsutil -q mb gs://bench" + setUp[t.direction]); err != nil {
		return result, fmt.Errorf("%w\n%s", err, out)
	}
	plain, stopPlain, plainErr := delayed(server.Plain, t.latency)
	secure, stopSecure, secureErr := delayed(server.Secure, t.latency)
	if err := errors.Join(plainErr, secureErr); err != nil {
		return result, err
	}
	defer stopPlain()
	defer stopSecure()
	if result, err = timed(t.line(peer, plain, secure), dir, emulator.Env(plain, dir)); err != nil {
		return result, err
	}
	stored, err := gcops("gsutil du -s 'gs://bench/d*'") // gcloud leaves the parts of a large file elsewhere
	want := int64(t.files) * t.size
	if local := sizeOf(filepath.Join(dir, "data")); err != nil || local != want || !strings.HasPrefix(stored, fmt.Sprint(want, " ")) {
		return result, fmt.Errorf("of %d bytes, %d are here, and the bucket has: %s", want, local, stored)
	}
	return result, nil
}

func timed(line []string, dir string, env []string) (result sample, err error) {
	figures, figuresIn, err := os.Pipe()
	if err != nil {
		return result, err
	}
	defer figures.Close()
	var stderr bytes.Buffer
	process := exec.Command(filepath.Join(*binDir, "stopwatch"), line...)
	process.Dir, process.Env, process.Stderr, process.ExtraFiles = dir, env, &stderr, []*os.File{figuresIn}
	if err := errors.Join(process.Run(), figuresIn.Close()); err != nil {
		return result, fmt.Errorf("%w\n%s", err, stderr.Bytes()[max(stderr.Len()-2000, 0):])
	}
	_, err = fmt.Fscan(figures, &result.time, &result.peakKB)
	return result, err
}

func sizeOf(dir string) (bytes int64) {
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			bytes += info.Size()
		}
		return err
	})
	return bytes
}

// delayed is an address that leads to another, and at which everything that a client sends arrives late.
func delayed(target string, latency time.Duration) (address string, stop func(), err error) {
	if latency == 0 {
		return target, func() {}, nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", target); err == nil {
				go relay(server, client, latency)
				go relay(client, server, 0)
			}
		}
	}()
	return listener.Addr().String(), func() { _ = listener.Close() }, nil
}

// relay holds each piece back, and goes on reading meanwhile, as a long wire does.
func relay(to, from net.Conn, latency time.Duration) {
	type piece struct {
		bytes []byte
		due   time.Time
	}
	pieces := make(chan piece, 1024)
	go func() {
		defer close(pieces)
		for buffer := make([]byte, 32<<10); ; {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			pieces <- piece{slices.Clone(buffer[:n]), time.Now().Add(latency)}
		}
	}()
	defer to.Close()
	for next := range pieces {
		time.Sleep(time.Until(next.due))
		_, _ = to.Write(next.bytes)
	}
}
