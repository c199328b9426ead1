package relay

import (
	"encoding/binary"
	"net"
	"os"

	"golang.org/x/sys/windows"
)

// streams tells the server which handles to copy from the caller's process.
type streams struct {
	Process uint32
	Handles [3]uint64
}

func inherited(string) []int { return []int{0, 1, 2} }

func sendFiles(conn *net.UnixConn, _ []int) error {
	handles := [3]uint64{uint64(windows.Stdin), uint64(windows.Stdout), uint64(windows.Stderr)}
	return binary.Write(conn, binary.LittleEndian, streams{windows.GetCurrentProcessId(), handles})
}

func receiveFiles(conn *net.UnixConn) (files []*os.File, err error) {
	var theirs streams
	if err := binary.Read(conn, binary.LittleEndian, &theirs); err != nil {
		return nil, err
	}
	caller, err := windows.OpenProcess(windows.PROCESS_DUP_HANDLE, false, theirs.Process)
	if err != nil {
		return nil, err
	}
	defer windows.CloseHandle(caller)
	for _, handle := range theirs.Handles {
		ours := windows.InvalidHandle // for a stream that the caller lacks
		if windows.DuplicateHandle(caller, windows.Handle(handle), windows.CurrentProcess(), &ours, 0, false, windows.DUPLICATE_SAME_ACCESS) != nil {
			ours = windows.InvalidHandle
		}
		files = append(files, os.NewFile(uintptr(ours), "a stream of the command"))
	}
	return files, nil
}
