package shell

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

func (s *shell) cd(call invocation) (status int) {
	if len(call.args) > 1 {
		return s.complain("cd: too many arguments")
	}
	target, isSet := s.get("HOME").first()
	if len(call.args) == 1 {
		target, isSet = call.args[0], true
	}
	isBack := target == "-"
	if isBack {
		target, isSet = s.get("OLDPWD").first()
	}
	if !isSet {
		return s.complain("cd: the variable that names the directory is not set")
	}
	if status = s.enter(target, call.has('P')); status == 0 && isBack {
		return s.print(target + "\n")
	}
	return status
}

// enter takes .. back along the way that it came, unless it is to be physical or that leads nowhere.
func (s *shell) enter(target string, physical bool) (status int) {
	if s.value("CDPATH") != "" {
		s.refuse("$CDPATH")
	}
	target = cmp.Or(target, ".")
	pwd := filepath.Clean(system.Resolve(s.pwd, target))
	if physical || !fileTest("-d", pwd) || strings.Contains(target, "/..") && !fileTest("-d", system.Resolve(s.pwd, target)) {
		pwd, physical = system.Resolve(s.dir, target), true
	}
	dir, err := filepath.EvalSymlinks(pwd)
	if err == nil && (!fileTest("-d", dir) || !fileTest("-x", dir)) {
		err = errors.New("not a directory that can be entered")
	}
	if err != nil {
		return s.complain("cd: %s: %v", target, reason(err))
	}
	if s.dir, s.pwd = dir, pwd; physical {
		s.pwd = dir
	}
	status = statusIf(s.trySet("OLDPWD", s.value("PWD")) && s.trySet("PWD", s.pwd))
	s.editIn(s.scopeOf("OLDPWD"), "OLDPWD").exported = true
	return status
}

func (s *shell) printDir(call invocation) (status int) {
	if call.has('P') {
		return s.print(s.dir + "\n")
	}
	return s.print(s.pwd + "\n")
}

func (s *shell) pushd(call invocation) (status int) {
	if len(call.args) != 1 || call.args[0] == "-" || strings.HasPrefix(call.args[0], "+") {
		s.refuse(dirRotation)
	}
	from := s.pwd
	if s.enter(call.args[0], false) != 0 {
		return 1
	}
	s.dirStack = slices.Insert(s.dirStack, 0, from)
	return s.printDirs()
}

func (s *shell) popd(call invocation) (status int) {
	if len(call.args) > 0 {
		s.refuse(dirRotation)
	}
	if len(s.dirStack) == 0 {
		return s.complain("popd: no directory was pushed")
	}
	if s.enter(s.dirStack[0], false) != 0 {
		return 1
	}
	s.dirStack = s.dirStack[1:]
	return s.printDirs()
}

func (s *shell) printDirs() (status int) {
	dirs, home := slices.Concat([]string{s.pwd}, s.dirStack), s.value("HOME")
	for i, dir := range dirs {
		if rest, found := strings.CutPrefix(dir, home); found && len(home) > 1 && (rest == "" || rest[0] == '/') {
			dirs[i] = "~" + rest
		}
	}
	return s.print(strings.Join(dirs, " ") + "\n")
}
