package system

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Abort is the signal for a script that must not go on. Windows has no signals to pass on, so each of them kills.
const Abort = syscall.SIGKILL

// ProgramSuffix ends the name of a program's file.
const ProgramSuffix = ".exe"

const mostFiles = 3

var programSuffixes = []string{"", ".com", ProgramSuffix, ".bat", ".cmd"}

// Link gives a program another name. It copies where it cannot link, because a symbolic link needs a privilege here.
func Link(program, name string) error {
	if os.Link(program, name) == nil {
		return nil
	}
	content, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o700)
}

// Allows tells whether this process may use a file so.
func Allows(path string, use Permission) bool {
	info, err := os.Stat(path)
	if err == nil && use == Execute && !info.IsDir() {
		return slices.Contains(programSuffixes[1:], strings.ToLower(filepath.Ext(path)))
	}
	return err == nil && Permission(info.Mode())&use != 0
}

// Kill ends a process, or only looks for it if the signal is 0.
func Kill(id int, signal syscall.Signal) error {
	process, err := os.FindProcess(id)
	if err != nil {
		return err
	}
	defer process.Release()
	if signal == 0 {
		return nil
	}
	return process.Kill()
}

// Die has nothing to do where no process ends by a signal.
func Die(syscall.Signal) {}

// IsPipeClosed tells whether a write failed because nobody reads any longer.
func IsPipeClosed(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}

func startAttributes() (attributes *syscall.SysProcAttr, grouped bool) { return nil, false }

func send(id int, signal syscall.Signal) { _ = Kill(id, signal) }

func groupOf(int) int { return 0 }

func swapUmask(Umask) Umask { return 0o022 }

func processTable() (table []entry) {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return nil
	}
	defer windows.CloseHandle(snapshot)
	each := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(snapshot, &each); err == nil; err = windows.Process32Next(snapshot, &each) {
		// A parent that ended long ago may have left its number to a newer process.
		if parent := each.ParentProcessID; startOf(parent) <= startOf(each.ProcessID) {
			table = append(table, entry{id: int(each.ProcessID), parent: int(parent)})
		}
	}
	return table
}

func startOf(id uint32) int64 {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id)
	if err != nil {
		return 0
	}
	defer windows.CloseHandle(process)
	var created, unused windows.Filetime
	_ = windows.GetProcessTimes(process, &created, &unused, &unused, &unused)
	return created.Nanoseconds()
}
