package script

import (
	"errors"
	"io"
	"maps"
	"os"
	"sync"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// streams are a script's standard streams as open files, which programs can inherit.
type streams struct {
	files   map[int]*os.File
	own     []*os.File
	copying sync.WaitGroup
}

// streamsOf puts a pipe before each stream that is no file. To watch is to do so for output that is a pipe already,
// so that close waits for whatever still holds it, as its reader would.
func streamsOf(process cli.Process, watch bool) (*streams, error) {
	s := &streams{files: map[int]*os.File{}}
	maps.Copy(s.files, process.Env.Files)
	err := errors.Join(s.addInput(process.Stdin), s.addOutput(1, process.Stdout, watch))
	if watch && isSamePipe(process.Stdout, process.Stderr) { // one pipe keeps the two in order
		s.files[2] = s.files[1]
	} else {
		err = errors.Join(err, s.addOutput(2, process.Stderr, watch))
	}
	if err != nil {
		s.close()
	}
	return s, err
}

func (s *streams) addInput(from io.Reader) error {
	if file, ok := from.(*os.File); ok {
		s.files[0] = file
		return nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	s.files[0], s.own = reader, append(s.own, reader)
	go func() {
		defer writer.Close()
		if from != nil {
			_, _ = io.Copy(writer, from)
		}
	}()
	return nil
}

func (s *streams) addOutput(number int, to io.Writer, watch bool) error {
	if file, ok := to.(*os.File); ok && (!watch || pipeOf(file) == nil) {
		s.files[number] = file
		return nil
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	s.files[number], s.own = writer, append(s.own, writer)
	s.copying.Go(func() {
		defer reader.Close()
		_, _ = io.Copy(to, reader)
	})
	return nil
}

// release leaves the pipes to the programs that have inherited them.
func (s *streams) release() {
	for _, file := range s.own {
		_ = file.Close()
	}
}

func (s *streams) close() {
	s.release()
	s.copying.Wait()
}

func pipeOf(stream io.Writer) os.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 {
			return info
		}
	}
	return nil
}

func isSamePipe(a, b io.Writer) bool { return os.SameFile(pipeOf(a), pipeOf(b)) }
