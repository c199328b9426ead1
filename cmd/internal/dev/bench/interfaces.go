package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"mvdan.cc/sh/v3/shell"
)

// program is one of those compared.
type program struct {
	path string
	real bool // the real gcloud
}

// via is the interface through which a line reaches a program.
type via int

const (
	cli       via = iota // the line is the program's arguments
	script               // the line is a script for sh, or for gcops -c
	terraform            // the line is that script in a local-exec provisioner
	container            // as cli, but gcops is PID 1 in a root that holds only binaries, as in the image
)

func (v via) arguments(line string, p program, dir string) ([]string, error) {
	interpreter := []string{p.path, "-c"}
	if p.real {
		interpreter[0] = "/bin/sh"
	}
	switch v {
	case script:
		return append(interpreter, line), nil
	case terraform:
		type provisioner struct {
			Interpreter []string `json:"interpreter"`
			Command     string   `json:"command"`
		}
		block, err := json.Marshal(provisioner{interpreter, line})
		configuration := `{"resource":{"terraform_data":{"run":{"provisioner":{"local-exec":` + string(block) + `}}}}}`
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "main.tf.json"), []byte(configuration), 0o600), os.RemoveAll(filepath.Join(dir, "terraform.tfstate")))
		return []string{filepath.Join(*toolsDir, "bin", "terraform"), "apply", "-auto-approve"}, err
	default:
		words, err := shell.Fields(line, nil)
		if v == container && !p.real {
			return append([]string{"unshare", "--pid", "--fork", "--root=" + filepath.Dir(p.path), "/" + filepath.Base(p.path)}, words...), err
		}
		return append([]string{p.path}, words...), err
	}
}
