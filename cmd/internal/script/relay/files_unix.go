//go:build unix

package relay

import (
	"fmt"
	"net"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

const mostFiles = 250 // in one message

// inherited lists the standard streams, and each open file that the text names as /dev/fd/N, as <(…) does.
func inherited(text string) []int {
	numbers := []int{0, 1, 2}
	for _, after := range strings.Split(text, "/fd/")[1:] {
		var number int
		if _, err := fmt.Sscanf(after, "%d", &number); err != nil || slices.Contains(numbers, number) {
			continue
		}
		// This process's own files close on exec, so any other came from its caller.
		if flags, err := unix.FcntlInt(uintptr(number), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func sendFiles(conn *net.UnixConn, numbers []int) error {
	_, _, err := conn.WriteMsgUnix([]byte{0}, unix.UnixRights(numbers...), nil)
	return err
}

func receiveFiles(conn *net.UnixConn) (files []*os.File, err error) {
	control := make([]byte, unix.CmsgSpace(4*mostFiles))
	_, size, _, _, err := conn.ReadMsgUnix(make([]byte, 1), control)
	if err != nil {
		return nil, err
	}
	messages, err := unix.ParseSocketControlMessage(control[:size])
	for _, message := range messages {
		numbers, _ := unix.ParseUnixRights(&message)
		for _, number := range numbers {
			files = append(files, os.NewFile(uintptr(number), "a stream of the command"))
		}
	}
	return files, err
}
