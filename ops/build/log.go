package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/gcops/gcops/ops/logging"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service"
	"github.com/gcops/gcops/ops/storage"
)

// LogsToLogging tells whether a build's log is kept in Cloud Logging alone.
func LogsToLogging(build resource.Resource) bool {
	mode := build.Text("options.logging")
	return mode == "CLOUD_LOGGING_ONLY" || mode == "STACKDRIVER_ONLY"
}

// LogsToStorage tells whether a build's log is kept in Cloud Storage.
func LogsToStorage(build resource.Resource) bool {
	return !LogsToLogging(build) && build.Text("options.logging") != "NONE"
}

// WriteLog writes what there is of a build's log in Cloud Storage. A build that has not begun has none.
func (c *Client) WriteLog(ctx context.Context, to io.Writer, build resource.Resource) error {
	_, err := c.readLog(ctx, to, build, 0)
	if storage.IsNotFound(err) && (!StatusOf(build).ended() || build.Text("startTime") == "") {
		return nil
	}
	return err
}

func (c *Client) readLog(ctx context.Context, to io.Writer, build resource.Resource, from int64) (int64, error) {
	bucket, folder, _ := strings.Cut(strings.TrimPrefix(build.Text("logsBucket"), storage.Scheme), "/")
	if bucket == "" {
		return 0, errors.New("the build names no bucket for its log")
	}
	log := storage.URL{Bucket: bucket, Name: folder}.Folder()
	log.Name += "log-" + build.Text("id") + ".txt"
	return c.Storage.Read(ctx, to, log, storage.Range{Start: from})
}

// WriteLoggedLines is WriteLog for a log in Cloud Logging, which the given client reads.
func WriteLoggedLines(ctx context.Context, client *service.Client, to io.Writer, build resource.Resource) error {
	project := "projects/" + build.Text("projectId")
	filter := fmt.Sprintf(`logName=%q AND resource.type="build" AND timestamp>=%q AND resource.labels.build_id=%q`,
		project+"/logs/cloudbuild", build.Text("createTime"), build.Text("id"))
	query := resource.Empty.With("resourceNames", resource.Strings(project)).WithText("filter", filter).WithText("orderBy", "timestamp asc").With("pageSize", "1000")
	for entry, err := range logging.Entries(ctx, client, query) {
		if line := entry.Text("textPayload"); line != "" {
			_, err = fmt.Fprintln(to, strings.TrimRightFunc(line, unicode.IsSpace))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
