//go:build unix

// Stopwatch runs a command and writes its nanoseconds and peak kilobytes to descriptor 3.
// It is a program of its own because a child's peak memory starts from its parent's, and the benchmark holds the fake.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

func main() {
	syscall.CloseOnExec(3)
	child := exec.Command(os.Args[1], os.Args[2:]...)
	child.Stdout, child.Stderr = os.Stdout, os.Stderr
	start := time.Now()
	if err := child.Run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Fprintln(os.NewFile(3, "result"), time.Since(start).Nanoseconds(), child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}
