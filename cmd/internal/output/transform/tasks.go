package transform

import (
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Tasks is the transforms of the Cloud Tasks commands.
func Tasks(c *keypath.Call) keypath.Func {
	if c.Name != "tasktype" {
		return nil
	}
	c.ReadsNames("appEngineHttpRequest", "httpRequest")
	return total(func(task value.Value) value.Value {
		switch {
		case !task.Field("appEngineHttpRequest").IsNull():
			return value.Text("app-engine")
		case !task.Field("httpRequest").IsNull():
			return value.Text("http")
		default:
			return value.Value{}
		}
	})
}
