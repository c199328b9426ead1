package shell

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/ops/host"
)

// stream is an open file. It closes when its last holder lets go, as it would if subshells were processes.
type stream struct {
	file      *os.File
	others    atomic.Int32 // holders beyond the first
	isCapture bool         // a pipe whose reader is part of the script
}

func (st *stream) hold() *stream {
	if st != nil {
		st.others.Add(1)
	}
	return st
}

func (st *stream) release() {
	if st != nil && st.others.Add(-1) < 0 {
		_ = st.file.Close()
	}
}

// descriptors are a shell's open files by number. One that is closed is nil.
type descriptors map[int]*stream

// borrow takes files that the script must leave open.
func borrow(files map[int]*os.File) descriptors {
	d := descriptors{}
	for number, file := range files {
		d[number] = (&stream{file: file}).hold()
	}
	return d
}

func (d descriptors) file(number int) *os.File {
	if d[number] == nil {
		return nil
	}
	return d[number].file
}

func (d descriptors) open() map[int]*os.File {
	files := map[int]*os.File{}
	for number, st := range d {
		if st != nil {
			files[number] = st.file
		}
	}
	return files
}

func (d descriptors) put(number int, st *stream) {
	d[number].release()
	d[number] = st
}

func (d descriptors) clone() descriptors {
	for _, st := range d {
		st.hold()
	}
	return maps.Clone(d)
}

func (d descriptors) release() {
	for _, st := range d {
		st.release()
	}
	clear(d)
}

func (d descriptors) restore(saved descriptors) {
	for number, st := range saved {
		d.put(number, st)
	}
}

// holdsOutput tells whether stdout or stderr is one of the script's own, or leads back into it.
func (d descriptors) holdsOutput(own map[int]*os.File) bool {
	for _, st := range []*stream{d[1], d[2]} {
		if st != nil && (st.isCapture || st.file == own[1] || st.file == own[2]) {
			return true
		}
	}
	return false
}

func (s *shell) pipe() (reader, writer *stream) {
	from, to, err := os.Pipe()
	if err != nil {
		s.end(err)
	}
	return &stream{file: from}, &stream{file: to, isCapture: true}
}

// redirect returns the files that it has replaced, even if it fails midway.
func (s *shell) redirect(redirs []*syntax.Redirect) (saved descriptors, ok bool) {
	if len(redirs) == 0 {
		return nil, true
	}
	saved, finished := descriptors{}, false
	defer func() {
		if !finished { // an expansion has ended the line or the shell
			s.files.restore(saved)
		}
	}()
	var err error
	for _, redir := range redirs {
		var st *stream
		if st, err = s.openRedirect(redir); err != nil {
			s.complain("%v", err)
			break
		}
		for _, number := range targetsOf(redir) {
			if _, isSaved := saved[number]; !isSaved {
				saved[number] = s.files[number].hold()
			}
			s.files.put(number, st.hold())
		}
		st.release()
	}
	finished = true
	return saved, err == nil
}

func (s *shell) redirectForGood(redirs []*syntax.Redirect) (ok bool) {
	saved, ok := s.redirect(redirs)
	if ok {
		saved.release()
	} else {
		s.files.restore(saved)
		s.status = 1
	}
	return ok
}

func targetsOf(redir *syntax.Redirect) []int {
	if redir.N != nil {
		number, _ := strconv.Atoi(redir.N.Value)
		return []int{number}
	}
	switch redir.Op {
	case syntax.RdrAll, syntax.AppAll:
		return []int{1, 2}
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.DplOut:
		return []int{1}
	default:
		return []int{0}
	}
}

func (s *shell) openRedirect(redir *syntax.Redirect) (*stream, error) {
	flag := os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	switch redir.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return s.feed(s.document(redir)), nil
	case syntax.WordHdoc:
		return s.feed(s.text(redir.Word) + "\n"), nil
	case syntax.DplIn, syntax.DplOut:
		if redir.Word.Lit() == "-" {
			return nil, nil
		}
		number, _ := strconv.Atoi(redir.Word.Lit())
		if s.files[number] == nil {
			return nil, errors.New(redir.Word.Lit() + ": bad file descriptor")
		}
		return s.files[number].hold(), nil
	case syntax.RdrIn:
		flag = os.O_RDONLY
	case syntax.AppOut, syntax.AppAll:
		flag = os.O_WRONLY | os.O_CREATE | os.O_APPEND
	}
	names := s.fields(redir.Word)
	if len(names) != 1 {
		return nil, errors.New("a redirect needs one file, and this names " + strconv.Itoa(len(names)))
	}
	return s.openFile(names[0], flag)
}

func (s *shell) openFile(name string, flag int) (*stream, error) {
	if strings.HasPrefix(name, "/dev/tcp/") || strings.HasPrefix(name, "/dev/udp/") {
		s.refuse(networkFiles)
	}
	if number, ok := host.Descriptor(name); ok && s.files[number] != nil {
		// A pipe or a terminal is the same when it is opened again, and not every system can do that.
		if runtime.GOOS != "linux" || !isRegular(s.files.file(number)) {
			return s.files[number].hold(), nil
		}
	}
	s.stopIfEnded()
	release := s.umask.Hold()
	file, err := os.OpenFile(s.path(name), flag, 0o666)
	release()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, reason(err))
	}
	return &stream{file: file}, nil
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// feed is a pipe that holds the text.
func (s *shell) feed(text string) *stream {
	reader, writer := s.pipe()
	go func() {
		defer writer.release()
		_, _ = io.WriteString(writer.file, text)
	}()
	return reader
}
