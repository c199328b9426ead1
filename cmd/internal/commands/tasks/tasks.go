// Package tasks declares the command of `gcops tasks` that the catalog lacks.
package tasks

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/output/transform"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/service"
)

// Group is `gcops tasks`.
var Group = &cli.Command{Name: "tasks", Summary: "Work with Cloud Tasks", Transforms: transform.Tasks, Commands: []*cli.Command{list}}

var task = shape.Kind{
	Service: &service.Service{Name: "cloudtasks", Path: "v2"}, Type: "Task",
	Template: "projects/{project}/locations/{location}/queues/{queue}/tasks/{task}",
	Parts:    []shape.Part{shape.Flagged("queue", "The queue's id or whole name"), shape.Flagged("location", "The queue's region")},
}

var list = &cli.Command{
	Name:     "list",
	Summary:  "List a queue's tasks",
	Examples: []string{"gcops tasks list --queue=mail --location=us-central1"},
	Format: `table(name.basename():label=TASK_NAME, tasktype():label=TYPE, createTime, scheduleTime,
		dispatchCount.yesno(no="0"):label=DISPATCH_ATTEMPTS, responseCount.yesno(no="0"):label=RESPONSE_ATTEMPTS,
		lastAttempt.responseStatus.message.yesno(no="Unknown"):label=LAST_ATTEMPT_STATUS)`,
	Action: task.List(),
}
