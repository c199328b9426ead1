// Package sql declares `gcops sql`.
package sql

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/cloudsql"
	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops sql`.
var Group = &cli.Command{
	Name:     "sql",
	Summary:  "Work with Cloud SQL",
	Commands: []*cli.Command{backups, databases, export, importing, instances, operations, users},
	Advice: func(err error) string {
		if unfinished, ok := errors.AsType[*operation.Unfinished](err); ok {
			return "Follow it with `gcops sql operations wait " + string(unfinished.Name) + "`."
		}
		return ""
	},
}

var (
	instanceFlag = cli.Value("instance", "INSTANCE", "The instance", parseInstance).Alias("i").Required()

	instance = shape.Kind{Service: cloudsql.Service, Type: "DatabaseInstance", Template: "projects/{project}/instances/{instance}", Items: "items", Lasting: true}
)

// inInstance is a kind that lives in the instance that --instance names.
func inInstance(collection resource.Template, typeName string) shape.Kind {
	kind := instance.With(shape.Part{Variable: "instance", Flags: []*cli.Typed[string]{instanceFlag}})
	kind.Template, kind.Type = kind.Template+"/"+collection+"/{id}", typeName
	return kind
}

func parseInstance(text string) (string, error) {
	if !resource.IsURL(text) && strings.Contains(text, ":") {
		return "", cli.Rejected(fmt.Errorf("%q is a connection name; give its last part, and its first as --project", text))
	}
	return cli.NotEmpty(text)
}

func checkInstance(c *cli.Call) error {
	_, err := parseInstance(c.Args[0])
	return err
}

// instanceOf is the instance of that name, or the one that holds it.
func instanceOf(c *cli.Call, name resource.Name) cloudsql.Instance {
	return cloudsql.Instance{Client: c.Client(cloudsql.Service), Name: instance.Template.Fill(name.In("projects"), name.In("instances"))}
}

// change makes a change. It prints the operation under --async, and otherwise the result, if it has one.
func change(c *cli.Call, verb string, name resource.Name, planned service.Change, result func() (resource.Resource, error)) error {
	started, err := instance.Make(c, verb, name, planned)
	switch {
	case err != nil || !c.Prints():
		return err
	case shape.AsyncFlag.Get(c):
		c.PrintAs(cloudsql.Service.Type("Operation"))
		return c.PrintOne(started)
	case result == nil:
		return shape.PrintNothing(c)
	}
	made, err := result()
	if err != nil {
		return err
	}
	return c.PrintOne(made)
}

// edited is the rows, each changed.
func edited(rows resource.Stream, edit func(resource.Resource) resource.Resource) resource.Stream {
	return func(yield func(resource.Resource, error) bool) {
		for row, err := range rows {
			if !yield(edit(row), err) {
				return
			}
		}
	}
}

// ofType is the fields by which an operation is known.
func ofType(operationType string) resource.Resource {
	return resource.Empty.WithText("operationType", operationType)
}
