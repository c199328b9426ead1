package shell

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// variable is text, or else an array of either kind.
type variable struct {
	owner                     *shell // which alone may change it
	isSet, exported, readonly bool
	text                      string
	list                      *list
	table                     *table
}

func (v *variable) isMap() bool { return v != nil && v.table != nil }

func (v *variable) isArray() bool { return v != nil && (v.list != nil || v.table != nil) }

func (v *variable) cloneFor(owner *shell) *variable {
	twin := *v
	twin.owner, twin.list, twin.table = owner, v.list.clone(), v.table.clone()
	return &twin
}

// first is what $name gives.
func (v *variable) first() (text string, isSet bool) {
	switch {
	case v == nil:
		return "", false
	case v.table != nil:
		return v.table.get("0")
	case v.list != nil:
		return v.list.get(0)
	}
	return v.text, v.isSet
}

// asList is the variable as an indexed array, which text is too.
func (v *variable) asList() *list {
	switch {
	case v != nil && v.list != nil:
		return v.list
	case v != nil && v.isSet:
		return listOf(v.text)
	}
	return new(list)
}

func (v *variable) size() int {
	if v.isMap() {
		return len(v.table.entries)
	}
	return len(v.asList().values)
}

func (v *variable) keys() (keys []string) {
	if v.isMap() {
		return v.table.keys()
	}
	for _, index := range v.asList().indexes {
		keys = append(keys, strconv.FormatInt(index, 10))
	}
	return keys
}

func (v *variable) values() (values []string) {
	if !v.isMap() {
		return v.asList().values
	}
	for _, key := range v.table.keys() {
		values = append(values, v.table.entries[key].value)
	}
	return values
}

// scope holds the global variables, a function's local ones, or those set before one command.
type scope struct {
	variables  map[string]*variable
	isFunction bool
}

func (s *shell) push(inner scope) (pop func()) {
	s.scopes = append(s.scopes, inner)
	return func() { s.scopes = s.scopes[:len(s.scopes)-1] }
}

// scopeOf is the place of the innermost scope that has the name, or else of the global one.
func (s *shell) scopeOf(name string) int {
	for i := len(s.scopes) - 1; i > 0; i-- {
		if s.scopes[i].variables[name] != nil {
			return i
		}
	}
	return 0
}

// functionScope is the place of the running function's scope, or else of the global one.
func (s *shell) functionScope() int {
	for i := len(s.scopes) - 1; i > 0; i-- {
		if s.scopes[i].isFunction {
			return i
		}
	}
	return 0
}

// get is nil for a variable that does not exist. The result is only to be read.
func (s *shell) get(name string) *variable {
	text := func(value string) *variable { return &variable{isSet: true, text: value} }
	switch name {
	case "SECONDS":
		return text(strconv.FormatInt(time.Now().Unix()-s.started.Unix(), 10))
	case "EPOCHSECONDS":
		return text(strconv.FormatInt(time.Now().Unix(), 10))
	case "EPOCHREALTIME":
		now := time.Now()
		return text(fmt.Sprintf("%d.%06d", now.Unix(), now.Nanosecond()/1000))
	case "RANDOM":
		return text(strconv.Itoa(rand.IntN(1 << 15)))
	case "LINENO":
		return text(strconv.Itoa(cmp.Or(s.failedAt, s.line)))
	case "PIPESTATUS":
		statuses := new(list)
		for i, status := range s.pipeStatus {
			statuses.put(int64(i), strconv.Itoa(status))
		}
		return &variable{isSet: true, list: statuses}
	}
	if isUnkept(name) {
		s.refuse("$" + name)
	}
	return s.scopes[s.scopeOf(name)].variables[name]
}

func (s *shell) value(name string) string {
	text, _ := s.get(name).first()
	return text
}

var errReadOnly = errors.New("the variable is read-only")

// editIn is a variable of one scope, made if need be, for this shell to change.
func (s *shell) editIn(place int, name string) *variable {
	s.vetAssignment(name)
	v := s.scopes[place].variables[name]
	switch {
	case v == nil:
		v = &variable{owner: s}
	case v.owner != s:
		v = v.cloneFor(s)
	}
	s.scopes[place].variables[name] = v
	return v
}

func (s *shell) vetAssignment(name string) {
	if !isAssignable(name) {
		s.refuse("a way to change $" + name)
	}
}

// trySet is for a command whose failure to assign is its own.
func (s *shell) trySet(name, text string) (ok bool) {
	err := s.assign(assignment{name: name, text: text})
	if err != nil {
		s.complain("%v", err)
	}
	return err == nil
}

// setOwn changes a variable that the shell keeps, and scripts only read.
func (s *shell) setOwn(name string, v variable) {
	v.owner, v.isSet = s, true
	s.scopes[s.scopeOf(name)].variables[name] = &v
}

func (s *shell) importVariables() {
	global := map[string]*variable{}
	s.scopes = []scope{{variables: global}}
	for _, entry := range s.Env.Vars {
		name, text, _ := strings.Cut(entry, "=")
		if runtime.GOOS == "windows" && strings.EqualFold(name, "PATH") {
			name = "PATH"
		}
		if name != "" {
			global[name] = &variable{owner: s, isSet: true, exported: true, text: text}
		}
	}
	if inherited := s.value("PWD"); filepath.IsAbs(inherited) && s.isSameFile(inherited, s.dir) {
		s.pwd = inherited
	}
	hostname, _ := os.Hostname()
	osType := cmp.Or(map[string]string{"linux": "linux-gnu", "windows": "msys"}[runtime.GOOS], runtime.GOOS)
	for name, text := range map[string]string{"HOSTNAME": hostname, "OSTYPE": osType} {
		if global[name] == nil {
			s.setOwn(name, variable{text: text})
		}
	}
	for name, number := range map[string]int{"UID": os.Getuid(), "EUID": os.Geteuid(), "PPID": os.Getppid()} {
		if global[name] == nil {
			s.setOwn(name, variable{text: strconv.Itoa(number), readonly: true})
		}
	}
	s.setOwn("PWD", variable{text: s.pwd, exported: true})
	s.setOwn("IFS", variable{text: " \t\n"})
	s.setOwn("OPTIND", variable{text: "1"})
}

// exported is the environment of a program.
func (s *shell) exported() []string {
	visible := map[string]string{}
	for _, each := range s.scopes {
		for name, v := range each.variables {
			if v.exported && v.isSet && !v.isArray() {
				visible[name] = v.text
			}
		}
	}
	vars := make([]string, 0, len(visible))
	for name, text := range visible {
		vars = append(vars, name+"="+text)
	}
	slices.Sort(vars)
	return vars
}

// separators is $IFS.
func (s *shell) separators() string {
	ifs, isSet := s.get("IFS").first()
	if !isSet {
		return " \t\n"
	}
	if !isASCII(ifs) {
		s.refuse(wideSeparators)
	}
	return ifs
}

// IsBashVariable tells the variables that bash sets or heeds, and sh does not.
func IsBashVariable(name string) bool {
	return !isAssignable(name) || slices.Contains([]string{"SECONDS", "HOSTNAME", "OSTYPE", "UID", "EUID", "REPLY"}, name)
}

// isUnkept tells bash's own variables that this shell does not have.
func isUnkept(name string) bool {
	switch name {
	case "_", "BASH", "BASHOPTS", "BASHPID", "COMP_WORDBREAKS", "COPROC", "DIRSTACK", "FUNCNAME", "GROUPS", "HISTCMD", "HOSTTYPE",
		"MACHTYPE", "OPTERR", "PS4", "SHELLOPTS", "SHLVL", "SRANDOM":
		return true
	}
	return strings.HasPrefix(name, "BASH_") && name != "BASH_REMATCH"
}

// isAssignable is false where an assignment would change how bash behaves.
func isAssignable(name string) bool {
	switch name {
	case "RANDOM", "LINENO", "PIPESTATUS", "EPOCHSECONDS", "EPOCHREALTIME", "BASH_REMATCH",
		"CDPATH", "EXECIGNORE", "FUNCNEST", "GLOBIGNORE", "POSIXLY_CORRECT", "TMOUT":
		return false
	}
	return name == "_" || !isUnkept(name) // which is only a place for what `read` throws away
}

func isName(text string) bool { return syntax.ValidName(text) }
