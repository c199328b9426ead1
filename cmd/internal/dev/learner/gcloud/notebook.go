package gcloud

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gcops/gcops/cmd/internal/dev/learner/discovery"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// Notebook keeps what gcloud did in a file, and starts gcloud only for what is not there.
// After an error it answers nothing, and Close returns that error.
type Notebook struct {
	sdk     SDK
	library *discovery.Library
	file    *os.File
	notes   map[string]note
	driver  *Driver
	err     error
}

type note struct {
	Key      string          `json:"key"`
	Syntax   Argument        `json:"syntax,omitzero"`
	Outcome  trial.Outcome   `json:"outcome,omitzero"`
	Document json.RawMessage `json:"document,omitempty"`
}

// OpenNotebook opens the named notebook below dir. Each version of gcloud, the documents and the stub has its own.
func (sdk SDK) OpenNotebook(library *discovery.Library, dir, name string) (*Notebook, error) {
	dir = filepath.Join(dir, strings.Join([]string{sdk.Version, library.Version, stub.Version}, "_"))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, name+".jsonl"), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, err
	}
	n := &Notebook{sdk: sdk, library: library, file: file, notes: map[string]note{}}
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<26)
	for lines.Scan() {
		var each note
		if json.Unmarshal(lines.Bytes(), &each) == nil { // an interrupted run leaves half a line
			n.notes[each.Key] = each
		}
	}
	return n, lines.Err()
}

// Syntax is Driver.Syntax.
func (n *Notebook) Syntax(command string) Argument {
	return n.recall(command, func(into *note) (err error) {
		into.Syntax, err = n.driver.Syntax(command)
		return err
	}).Syntax
}

// Document is Driver.Document.
func (n *Notebook) Document(api, version string) []byte {
	return n.recall(api+" "+version, func(into *note) (err error) {
		into.Document, err = n.driver.Document(api, version)
		return err
	}).Document
}

// Run is Driver.Run.
func (n *Notebook) Run(line trial.Line) trial.Outcome {
	text, _ := json.Marshal(line) // it holds only text and numbers
	digest := sha256.Sum256(text)
	return n.recall(hex.EncodeToString(digest[:12]), func(into *note) (err error) {
		into.Outcome, err = n.driver.Run(line)
		return err
	}).Outcome
}

func (n *Notebook) recall(key string, observe func(*note) error) note {
	found, known := n.notes[key]
	if known || n.err != nil {
		return found
	}
	if n.driver == nil {
		if n.driver, n.err = n.sdk.Start(n.library); n.err != nil {
			return found
		}
	}
	found.Key = key
	if n.err = observe(&found); n.err == nil {
		n.notes[key], n.err = found, json.NewEncoder(n.file).Encode(found)
	}
	return found
}

// Close ends gcloud, and returns the first error.
func (n *Notebook) Close() error {
	if n.driver != nil {
		n.err = errors.Join(n.err, n.driver.Close())
	}
	return errors.Join(n.err, n.file.Close())
}
