package opstest

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"path"
	"time"

	"github.com/google/uuid"
)

func init() { handlers["operations.wait"] = waitForOperation }

// operation applies a checked change to target, unless a fault fails it, and answers with a running operation.
func (c *call) operation(target string, change func()) (Object, error) {
	verb := path.Ext(c.method.ID)[1:]
	operation := Object{
		"operationType": verb, "targetLink": linkBase + target, "user": c.principal, "status": "RUNNING", "progress": 0,
		"insertTime": "2026-05-06T07:08:09.000-07:00", "startTime": "2026-05-06T07:08:09.100-07:00",
	}
	if id := c.query.Get("requestId"); c.query.Has("requestId") {
		if parsed, err := uuid.Parse(id); err != nil || parsed == uuid.Nil {
			return nil, invalid("Invalid value for field 'requestId': '%s'. Must be a valid UUID.", id)
		}
		operation["clientOperationId"] = id
	}
	// Names do not depend on the order of concurrent requests, so recordings can hold them.
	var at string
	for serial := 1; at == "" || c.store.resources[at] != ""; serial++ {
		at = fmt.Sprintf("%s/operation-%08x-%d", operationsOf(target), crc32.ChecksumIEEE([]byte(verb+target)), serial)
	}
	if id := c.query.Get("requestId"); id != "" {
		c.started[id] = at
	}
	fault := c.fault
	if fault.Operation == "" {
		change()
	}
	c.put(at, operation)
	c.later(c.options.OperationTime, func() { c.edit(at, func(operation Object) { finish(operation, fault) }) })
	return operation, nil
}

// operationsOf is the collection that holds the operations on a resource. A project's are global.
func operationsOf(target string) string {
	if target == projectOf(target) {
		return target + "/global/operations"
	}
	return path.Dir(path.Dir(target)) + "/operations"
}

func finish(operation Object, fault Fault) {
	operation["status"], operation["progress"], operation["endTime"] = "DONE", 100, "2026-05-06T07:08:11.000-07:00"
	if fault.Operation != "" {
		operation["error"] = Object{"errors": []any{Object{"code": fault.Operation, "message": cmp.Or(fault.Message, "Injected failure")}}}
		operation["httpErrorStatusCode"], operation["httpErrorMessage"] = http.StatusBadRequest, "BAD REQUEST"
	}
}

func waitForOperation(c *call) (Object, error) {
	for giveUp := time.Now().Add(2 * time.Minute); ; {
		operation, err := c.get(c.path)
		if err == nil && c.fault.Unfinished {
			operation["status"] = "RUNNING"
		}
		if err != nil || c.fault.Unfinished || operation["status"] == "DONE" || time.Now().After(giveUp) || c.request.Context().Err() != nil {
			return operation, err
		}
		c.mutex.Unlock()
		time.Sleep(5 * time.Millisecond)
		c.mutex.Lock()
		c.settle()
	}
}
