package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/gcops/gcops/ops/opstest"
)

// submitting times the packing and the upload. With --async, neither program waits for the build.
func submitting() setting {
	const line = "builds submit source --tag=gcr.io/demo/web --async --format='value(status)'"
	return setting{
		name: "5,000 files, 100 MB", options: opstest.Options{Worlds: []string{"builds"}}, plant: plantSource,
		works: []work{{name: "builds submit", line: line, noFloor: true}},
	}
}

// plantSource writes files of which a quarter are random bytes and the rest random words, so that they pack to about 45 MB.
func plantSource(dir string) error {
	const count, size = 5000, 20_000
	noise := rand.NewChaCha8([32]byte{})
	random, words := rand.New(noise), make([]string, 200)
	for i := range words {
		words[i] = fmt.Sprintf("%x ", random.Uint32())
	}
	for i := range count {
		content := make([]byte, 0, size+10)
		if i%4 == 0 {
			content = content[:size]
			_, _ = noise.Read(content)
		}
		for len(content) < size {
			content = append(content, words[random.IntN(len(words))]...)
		}
		path := filepath.Join(dir, "source", fmt.Sprintf("dir%02d/file%04d", i%50, i))
		if i == 0 {
			path = filepath.Join(dir, "source", "Dockerfile")
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return err
		}
	}
	return nil
}
