package transform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// URI is a resource's own URL, or null. A row that describes a group's member has the instance's.
func URI(row value.Value) value.Value {
	for _, link := range [...]value.Value{row.Field("selfLink"), row.Field("instance")} {
		if link.Text() != "" {
			return link
		}
	}
	return value.Value{}
}

func uri(c *keypath.Call) keypath.Func {
	undefined := value.Text(c.Text("undefined", "."))
	c.ReadsRow()
	return total(func(v value.Value) value.Value {
		if strings.HasPrefix(v.Text(), "https://") {
			return v
		}
		return URI(v).Or(undefined)
	})
}

func basename(v, undefined value.Value) value.Value {
	if !v.Truthy() {
		return undefined
	}
	if v.Kind() == value.List {
		items := slices.Collect(v.Items)
		for i, item := range items {
			items[i] = basename(item, value.Text(""))
		}
		return value.ListOf(items)
	}
	text := v.String()
	if strings.Contains(text, "/") {
		return value.Text(after(text, "/"))
	}
	return value.Text(after(text, `\`))
}

// after is what follows the last separator, or all of text.
func after(text, separator string) string {
	if i := strings.LastIndex(text, separator); i >= 0 {
		return text[i+len(separator):]
	}
	return text
}

func scope(collections []string) keypath.Func {
	if len(collections) == 0 {
		collections = []string{"regions", "zones"}
	}
	markers := make([]string, len(collections))
	for i, collection := range collections {
		markers[i] = "/" + collection + "/"
	}
	return total(func(v value.Value) value.Value { return value.Text(scopedPath(v, markers...)) })
}

func scopedPath(v value.Value, markers ...string) string {
	if !v.Truthy() {
		return ""
	}
	path := unquoteURL(v.String())
	for _, marker := range markers {
		if strings.Contains(path, marker) {
			return after(path, marker)
		}
	}
	if strings.HasPrefix(path, "https://") {
		return after(path, "/")
	}
	return path
}

func segment(c *keypath.Call) keypath.Func {
	index, ok := parseInt(c.Text("index", "-1"))
	if !ok {
		c.Fail("the index must be a whole number")
	}
	step, undefined := keypath.Step{Kind: keypath.IndexStep, Index: index}, c.Undefined()
	return total(func(v value.Value) value.Value {
		segments := strings.Split(unquoteURL(v.String()), "/")
		if i, inside := step.Position(len(segments)); inside && v.Truthy() {
			return value.Text(segments[i]).Or(undefined)
		}
		return undefined
	})
}

// unquoteURL differs from url.PathUnescape in keeping a stray "%" and still decoding the rest.
func unquoteURL(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var decoded []byte
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if n, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		decoded = append(decoded, c)
	}
	return string([]rune(string(decoded)))
}
