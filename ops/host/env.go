// Package host is the machine as one command sees it: variables, working directory and files.
// It is passed in, never global, because a script runs many commands in one process.
package host

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Env is a set of environment variables and a working directory.
type Env struct {
	Vars []string // NAME=value; the last of a name wins
	Dir  string   // empty for the process's own
	// Files are the open files that /dev/stdin and /dev/fd/N name. Nil stands for the process's own.
	Files map[int]*os.File
}

// Current is this process's environment.
func Current() Env { return Env{Vars: os.Environ()} }

// Get is a variable's value without surrounding white space, or "" when it is unset.
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e.Vars) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// First is the first of the variables that is not empty.
func (e Env) First(names ...string) (name, value string) {
	for _, name := range names {
		if value := e.Get(name); value != "" {
			return name, value
		}
	}
	return "", ""
}

// Home is the user's home directory, or "" where there is none.
func (e Env) Home() string {
	if runtime.GOOS == "windows" {
		return cmp.Or(e.Get("USERPROFILE"), e.Get("HOME"))
	}
	return e.Get("HOME")
}

// Path resolves a leading ~ against the home directory, a relative path against Dir, and /dev/fd/N against Files.
// It drops the quotes that cmd.exe leaves around a variable's value.
func (e Env) Path(path string) string {
	if len(path) > 2 && path[0] == '"' && path[len(path)-1] == '"' {
		path = path[1 : len(path)-1]
	}
	if number, ok := Descriptor(path); ok && e.Files != nil {
		return pathOfOpen(e.Files[number])
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && e.Home() != "" && (rest == "" || os.IsPathSeparator(rest[0])) {
		return filepath.Join(e.Home(), rest)
	}
	if e.Dir == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.Dir, path)
}
