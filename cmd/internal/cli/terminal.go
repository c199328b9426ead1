package cli

import (
	"os"

	"golang.org/x/term"
)

func isTerminal[Stream any](stream Stream) (terminal bool) {
	withDescriptor(stream, func(fd int) { terminal = term.IsTerminal(fd) })
	return terminal
}

// terminalWidth is 0 for anything but a terminal.
func terminalWidth[Stream any](stream Stream) (width int) {
	withDescriptor(stream, func(fd int) { width, _, _ = term.GetSize(fd) })
	return max(width, 0)
}

// withDescriptor avoids File.Fd, which would switch a script's pipe to blocking mode.
func withDescriptor[Stream any](stream Stream, use func(fd int)) {
	if file, ok := any(stream).(*os.File); ok {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { use(int(fd)) })
		}
	}
}

// TypedIn tells whether stdin is a terminal.
func (p Process) TypedIn() bool { return isTerminal(p.Stdin) }
