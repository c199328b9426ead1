package resource

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Template is the form of a kind's names, such as projects/{project}/secrets/{secret}.
// A segment like locations|zones is read in either spelling, and written in the first.
type Template string

// IsURL tells a full or relative URL from a plain id.
func IsURL(text string) bool { return strings.Contains(text, "/") }

func variableOf(segment string) (name string, ok bool) {
	name = strings.Trim(segment, "{}")
	return name, segment == "{"+name+"}" && !strings.Contains(name, "{")
}

// Variables are the template's, in order.
func (t Template) Variables() (names []string) {
	for segment := range strings.SplitSeq(string(t), "/") {
		if name, ok := variableOf(segment); ok {
			names = append(names, name)
		}
	}
	return names
}

// Through is the template up to and including a variable.
func (t Template) Through(variable string) Template {
	before, _, _ := strings.Cut(string(t), "{"+variable+"}")
	return Template(before + "{" + variable + "}")
}

// Without is the template less a variable and the collection before it.
func (t Template) Without(variable string) Template {
	segments := strings.Split(string(t), "/")
	if i := slices.Index(segments, "{"+variable+"}"); i > 0 {
		segments = slices.Delete(segments, i-1, i+1)
	}
	return Template(strings.Join(segments, "/"))
}

// Fill puts in one id for each variable, in order.
func (t Template) Fill(ids ...string) Name {
	segments := strings.Split(string(t), "/")
	for i, segment := range segments {
		if _, ok := variableOf(segment); ok {
			segments[i], ids = ids[0], ids[1:]
		} else {
			segments[i], _, _ = strings.Cut(segment, "|")
		}
	}
	return Join(segments...)
}

// Parse reads a relative name, a full one that starts with //, or a URL. The host is dropped, never contacted.
func (t Template) Parse(text string) (Name, error) {
	ids, ok := t.Match(text)
	if !ok {
		return "", fmt.Errorf("%q is neither an id nor a name of the form %s", text, t)
	}
	return t.Fill(ids...), nil
}

// Match is Parse for a caller that wants the variables' ids.
func (t Template) Match(text string) (ids []string, ok bool) {
	wanted, given := strings.Split(string(t), "/"), strings.Split(text, "/")
	start := len(given) - len(wanted)
	if start < 0 || !isBase(given[:start]) || strings.ContainsAny(text, "?#") {
		return nil, false
	}
	for i, segment := range given[start:] {
		if _, isVariable := variableOf(wanted[i]); !isVariable {
			if !slices.Contains(strings.Split(wanted[i], "|"), segment) {
				return nil, false
			}
			continue
		}
		id, err := url.PathUnescape(segment)
		if err != nil || !IsID(id) {
			return nil, false
		}
		ids = append(ids, id)
	}
	return ids, true
}

// IsID tells whether text names one thing, and cannot widen a path to its collection or lead elsewhere.
func IsID(text string) bool {
	return text != "" && text != "." && text != ".." && !strings.ContainsAny(text, "/"+hiddenSlash)
}

// isBase tells whether the segments before a name are nothing, a slash, or a host with any path up to an API version.
func isBase(segments []string) bool {
	if len(segments) < 3 {
		return len(segments) == 0 || len(segments) == 1 && segments[0] == ""
	}
	hasHost := slices.Contains([]string{"", "http:", "https:"}, segments[0]) && segments[1] == "" && segments[2] != ""
	return hasHost && (len(segments) == 3 || IsVersion(segments[len(segments)-1]))
}

// IsVersion tells whether a path's segment is an API's version, such as v1, v2beta1 or beta.
func IsVersion(segment string) bool {
	return segment == "alpha" || segment == "beta" || len(segment) > 1 && segment[0] == 'v' && '0' <= segment[1] && segment[1] <= '9'
}

// String is the form as users see it, such as projects/PROJECT/secrets/SECRET.
func (t Template) String() string {
	variables := t.Variables()
	for i, name := range variables {
		variables[i] = strings.ToUpper(name)
	}
	return string(t.Fill(variables...))
}
