package host

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Descriptor is the number of the open file that a path such as /dev/stdin or /dev/fd/63 names.
func Descriptor(path string) (number int, ok bool) {
	if number = slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, path); number >= 0 {
		return number, true
	}
	for _, dir := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if name, found := strings.CutPrefix(path, dir); found {
			number, err := strconv.ParseUint(name, 10, 16)
			return int(number), err == nil
		}
	}
	return 0, false
}

// pathOfOpen is the file's name in this process. For a closed file it names nothing.
func pathOfOpen(file *os.File) string {
	path := "/dev/fd/closed"
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { path = fmt.Sprint("/dev/fd/", fd) })
	}
	return path
}
