//go:build unix

package host

import (
	"os"
	"testing"
)

func TestDescriptorsNameTheCommandsOwnFiles(t *testing.T) {
	for path, number := range map[string]int{"/dev/stdin": 0, "/dev/fd/63": 63, "/proc/self/fd/5": 5} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_, _ = writer.WriteString("piped")
		writer.Close()
		env := Env{Files: map[int]*os.File{number: reader}}
		if text, err := env.ReadText(path, MiB); text != "piped" {
			t.Errorf("%s: %q, %v", path, text, err)
		}
		if _, err := env.ReadText("/dev/fd/1", MiB); !IsAbsent(err) {
			t.Errorf("a file that the command lacks: %v", err)
		}
		reader.Close()
	}
}
