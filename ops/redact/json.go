package redact

import (
	"strings"

	"github.com/tidwall/gjson"
)

// maxDepth bounds the work on a hostile body. Whatever lies deeper is hidden.
const maxDepth = 64

// inJSON copies a value. Where it is secret, so is everything inside it, except the names of entries and resources.
func (s *search) inJSON(out *strings.Builder, value gjson.Result, secret bool, depth int) {
	switch {
	case depth > maxDepth:
		out.Write(gjson.AppendJSONString(nil, s.hide(value.Raw)))
	case value.IsArray():
		out.WriteByte('[')
		separator := ""
		value.ForEach(func(_, item gjson.Result) bool {
			out.WriteString(separator)
			s.inJSON(out, item, secret, depth+1)
			separator = ","
			return true
		})
		out.WriteByte(']')
	case value.IsObject():
		out.WriteByte('{')
		separator, key := "", ""
		if value.Get("value").Exists() {
			key = value.Get("key").Str
		}
		value.ForEach(func(name, member gjson.Result) bool {
			out.WriteString(separator + name.Raw + ":")
			s.inJSON(out, member, isSecretMember(name.Str, key, secret), depth+1)
			separator = ","
			return true
		})
		out.WriteByte('}')
	case secret && (value.Type == gjson.Number || value.Type == gjson.String && !isResourceName(value.Str)):
		out.Write(gjson.AppendJSONString(nil, s.hide(value.String())))
	case value.Type == gjson.String:
		if clean := s.in(value.Str, depth+1); clean != value.Str {
			out.Write(gjson.AppendJSONString(nil, clean))
			return
		}
		fallthrough
	default:
		out.WriteString(value.Raw)
	}
}

// isSecretMember judges one member of an object. Where that is a pair such as a VM's metadata item, key is its key.
func isSecretMember(name, key string, withinSecret bool) bool {
	if name == "name" || name == "key" && key != "" {
		return false
	}
	if name == "value" && key != "" {
		name = key
	}
	return withinSecret || IsSecretName(name) || holdsUsersText(name)
}

func isResourceName(text string) bool {
	return strings.HasPrefix(text, "projects/") && !strings.ContainsAny(text, " \n?=")
}
