package shell

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/script/source"
	"github.com/gcops/gcops/ops/host"
)

// compile reads text that the script has made, and ends the script unless this shell has all of it.
func (s *shell) compile(text string, at place) *source.Script {
	script, err := source.ParseExact(text)
	if err != nil {
		s.end(cli.Unsupportedf("text for eval, source or trap: %w", err))
	}
	if lack := judgeAt(script, at).Lack; lack != nil {
		s.refuse(fmt.Sprintf("%s, on line %d of what it runs here", lack.Name, lack.Line))
	}
	return script
}

func (s *shell) runText(text string) (status int) {
	defer s.descend()()
	defer set(&s.lenient, s.lenient || s.tested)()
	script := s.compile(text, place{loops: s.loops, returnable: s.returnable})
	if len(script.Stmts) == 0 {
		return 0
	}
	s.lines(script)
	return s.status
}

func (s *shell) eval(call invocation) (status int) { return s.runText(strings.Join(call.args, " ")) }

func (s *shell) source(call invocation) (status int) {
	if len(call.args) == 0 {
		s.complain("source: say which file")
		return 2
	}
	name := call.args[0]
	for _, dir := range filepath.SplitList(s.value("PATH")) {
		if path := filepath.Join(dir, name); !strings.Contains(name, "/") && fileTest("-f", s.path(path)) {
			name = path
			break
		}
	}
	file, err := s.openFile(name, os.O_RDONLY)
	if err != nil {
		if s.complain("%v", err); s.exitsOnError() && !s.tested {
			panic(exited{cmp.Or(s.status, 1)})
		}
		return 1
	}
	text, err := cli.UntilDone(s.ctx, func() (string, error) { return host.ReadText(file.file, source.Limit) })
	if file.release(); errors.Is(err, host.ErrTooLarge) {
		s.end(cli.Unsupportedf("%s is %w", name, err))
	} else if err != nil {
		return s.complain("%s: %v", name, reason(err))
	}
	if outer, given := s.params, call.args[1:]; len(given) > 0 {
		s.params = given
		defer func() {
			if !s.hasSetParams || s.functionScope() > 0 {
				s.params = outer
			}
		}()
		s.hasSetParams = false
	}
	defer set(&s.returnable, true)()
	status = s.runText(strings.ReplaceAll(text, "\r\n", "\n"))
	s.jump.returns = false
	return status
}
