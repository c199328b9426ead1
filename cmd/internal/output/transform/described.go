package transform

import (
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// described is a transform that says something of a whole resource, where "" means that there is nothing to say.
func described(c *keypath.Call, describe func(value.Value) string) keypath.Func {
	undefined := c.Undefined()
	return total(func(resource value.Value) value.Value {
		if text := describe(resource); text != "" {
			return value.Text(text)
		}
		return undefined
	})
}
