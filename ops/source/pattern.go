package source

import (
	"path"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
)

// pattern is one line of an ignore file. The syntax is git's, but gcloud matches in its own way, and no library does
// as it does: a slash in the middle anchors nothing, a/** takes a itself, and a leading * stays near the top.
type pattern struct {
	parts     []string // for path.Match; an empty first one stands for the source directory
	keeps     bool
	onlyDirs  bool
	anyDepths bool // some part is **
}

const anyDepth = "**"

// parsePattern reports false for a line that holds no pattern.
func parsePattern(line string) (p pattern, ok bool) {
	line, p.keeps = strings.CutPrefix(line, "!")
	line, p.onlyDirs = strings.CutSuffix(withoutTrailingSpaces(line), "/")
	if line = withoutTrailingSpaces(line); line == "" || endsInEscape(line) {
		return p, false
	}
	for part := range strings.SplitSeq(foldCase(unescape(line)), "/") {
		p.parts = append(p.parts, asMatchPattern(part))
	}
	if p.anyDepths = slices.Contains(p.parts, anyDepth); p.anyDepths && p.parts[0] != "" {
		p.parts = slices.Insert(p.parts, 0, "")
	}
	return p, true
}

func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

func withoutTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if trimmed != line && endsInEscape(trimmed) {
		return trimmed + " "
	}
	return trimmed
}

// unescape drops the last backslash before any other character, which then keeps its meaning, and halves the rest.
func unescape(line string) string {
	line = strings.ReplaceAll(line, `\ `, " ")
	var plain strings.Builder
	for i := range len(line) {
		if line[i] != '\\' || i+1 == len(line) || line[i+1] == '\\' {
			plain.WriteByte(line[i])
		}
	}
	return strings.ReplaceAll(plain.String(), `\\`, `\`)
}

func foldCase(text string) string {
	if runtime.GOOS == "windows" {
		return strings.ToLower(text)
	}
	return text
}

// asMatchPattern respells a shell pattern, in which [!…] negates and a backslash or an unclosed [ is a plain character.
func asMatchPattern(part string) string {
	var out strings.Builder
	for part != "" {
		if class, rest, ok := cutClass(part); ok {
			out.WriteString(class)
			part = rest
			continue
		}
		if part[0] == '\\' || part[0] == '[' {
			out.WriteByte('\\')
		}
		out.WriteByte(part[0])
		part = part[1:]
	}
	return out.String()
}

func cutClass(part string) (class, rest string, ok bool) {
	body, opens := strings.CutPrefix(part, "[")
	body, negated := strings.CutPrefix(body, "!")
	if !opens || body == "" {
		return "", "", false
	}
	others, rest, closes := strings.Cut(body[1:], "]") // the first member may be a ]
	if !closes {
		return "", "", false
	}
	if class = "["; negated {
		class = "[^"
	}
	for members := []rune(body[:1] + others); len(members) > 0; members = members[1:] {
		class += `\` + string(members[0])
		if len(members) > 2 && members[1] == '-' {
			class, members = class+`-\`+string(members[2]), members[2:]
		}
	}
	return class + "]", rest, true
}

// matches takes a path as its names, of which the first is empty and stands for the source directory.
func (p pattern) matches(names []string, isDir bool) bool {
	if p.onlyDirs && !isDir {
		return false
	}
	if p.anyDepths {
		return matchAcrossDepths(p.parts, names)
	}
	start := len(names) - len(p.parts)
	if start < 0 || !slices.EqualFunc(p.parts, names[start:], matchName) {
		return false
	}
	// gcloud lets a leading * reach the top level, and the inside of a directory there whose name is one character.
	return p.parts[0] != "*" || start <= 1 || start == 2 && utf8.RuneCountInString(names[1]) == 1
}

// matchAcrossDepths goes back only to the latest **, which keeps many of them from taking exponential time.
func matchAcrossDepths(parts, names []string) bool {
	part, name, retryPart, retryName := 0, 0, -1, 0
	for name < len(names) {
		switch {
		case part < len(parts) && parts[part] == anyDepth:
			part++
			retryPart, retryName = part, name
		case part < len(parts) && matchName(parts[part], names[name]):
			part, name = part+1, name+1
		case retryPart < 0:
			return false
		default:
			retryName++
			part, name = retryPart, retryName
		}
	}
	return !slices.ContainsFunc(parts[part:], func(left string) bool { return left != anyDepth })
}

func matchName(part, name string) bool {
	matched, _ := path.Match(part, name) // asMatchPattern writes no bad pattern
	return matched
}
