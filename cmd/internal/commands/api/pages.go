package api

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/passthrough"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// printPages prints a whole list as if it had come in one page. As plain JSON, its items go out as they arrive.
func printPages(c *cli.Call, client passthrough.Client, request rest.Request) error {
	list := client.Pages(c, request)
	defer list.Close()
	field, err := list.ItemsField()
	if err != nil {
		return err
	}
	if field == "" || !c.PrintsPlain("json") {
		whole, err := list.Rest()
		if err != nil {
			return err
		}
		return errors.Join(c.PrintOne(whole), service.CheckWhole(whole))
	}
	if _, err := io.WriteString(c.Output(), "{\n  "+string(resource.String(field))+": "); err != nil {
		return err
	}
	if err := c.PrintListTo(&indenting{Writer: c.Output()}, list.Items(field)); err != nil {
		return err
	}
	others, err := list.Rest()
	var text strings.Builder
	if err == nil {
		err = c.PrintOneTo(&text, others)
	}
	if err != nil {
		return err
	}
	ending := "\n}\n"
	if fields, hasFields := strings.CutPrefix(text.String(), "{\n"); hasFields {
		ending = ",\n" + fields
	}
	_, err = io.WriteString(c.Output(), ending)
	return errors.Join(err, service.CheckWhole(others))
}

// indenting moves JSON one level in, and drops its last newline. No JSON string has a raw one.
type indenting struct {
	io.Writer
	owed []byte
}

func (w *indenting) Write(p []byte) (int, error) {
	text, ended := bytes.CutSuffix(p, []byte("\n"))
	_, err := w.Writer.Write(append(w.owed, bytes.ReplaceAll(text, []byte("\n"), []byte("\n  "))...))
	if w.owed = nil; ended {
		w.owed = []byte("\n  ")
	}
	return len(p), err
}
