package regex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxCaptures bounds the memory for one text's matches and their groups.
const maxCaptures = 1 << 20

// Replacer is Python's re.sub with one pattern and one replacement.
type Replacer struct {
	pattern  *Pattern
	shifted  *regexp.Regexp // the pattern after one character of context
	template []piece
}

// piece is literal text followed by a group, or by nothing when group is -1.
type piece struct {
	text  string
	group int
}

// NewReplacer compiles a pattern, and a replacement that may hold \1 or \g<name>.
func (c *Compiler) NewReplacer(pattern, flags, replacement string) (*Replacer, error) {
	compiled, err := c.Compile(pattern, flags)
	if err != nil {
		return nil, err
	}
	r := &Replacer{pattern: compiled}
	if r.shifted, err = regexp.Compile(`\A(?s:.)(?:` + compiled.re.String() + ")"); err != nil {
		return nil, err
	}
	for {
		text, escape, found := strings.Cut(replacement, `\`)
		if !found {
			r.template = append(r.template, piece{text, -1})
			return r, nil
		}
		next, length := r.parseEscape(escape)
		if length == 0 || next.group > compiled.re.NumSubexp() {
			return nil, fmt.Errorf(`the replacement has an unknown escape or group at \%.8s`, escape)
		}
		r.template, replacement = append(r.template, piece{text + next.text, next.group}), escape[length:]
	}
}

// parseEscape reads what follows a backslash. The length is 0 if that means nothing.
func (r *Replacer) parseEscape(escape string) (next piece, length int) {
	if escape == "" {
		return piece{}, 0
	}
	if name, _, closed := strings.Cut(escape, ">"); closed && strings.HasPrefix(name, "g<") {
		group, err := strconv.Atoi(name[2:])
		if err != nil {
			group = r.pattern.re.SubexpIndex(name[2:])
		}
		if group < 0 {
			return piece{}, 0
		}
		return piece{group: group}, len(name) + 1
	}
	digits := min(len(escape)-len(strings.TrimLeft(escape, "0123456789")), 2)
	switch control := strings.IndexByte(`abfnrtv\`, escape[0]); {
	case control >= 0:
		return piece{"\a\b\f\n\r\t\v\\"[control : control+1], -1}, 1
	case escape[0] == '0', escape[0] < utf8.RuneSelf && unicode.IsLetter(rune(escape[0])):
		return piece{}, 0
	case digits > 0:
		group, _ := strconv.Atoi(escape[:digits])
		return piece{group: group}, digits
	}
	return piece{`\` + escape[:1], -1}, 1
}

// Replace rewrites the first count matches, or all for 0. It stops soon after maxBytes.
func (r *Replacer) Replace(text string, count, maxBytes int) (string, error) {
	var out []byte
	done, most := 0, maxCaptures/(r.pattern.re.NumSubexp()+1)
	matches := r.matches(text, most)
	if len(matches) >= most {
		return "", fmt.Errorf("more than the limit of %d matches", most)
	}
	for i, match := range matches {
		if count > 0 && i == count {
			break
		}
		out, done = append(out, text[done:match[0]]...), match[1]
		for _, p := range r.template {
			out = append(out, p.text...)
			if p.group >= 0 && match[2*p.group] >= 0 {
				out = append(out, text[match[2*p.group]:match[2*p.group+1]]...)
			}
			if len(out) > maxBytes {
				return string(out), nil
			}
		}
	}
	return string(out) + text[done:], r.pattern.check(text)
}

// matches adds what Python finds and Go skips: an empty match right after another match.
func (r *Replacer) matches(text string, most int) [][]int {
	var all [][]int
	found := r.pattern.re.FindAllStringSubmatchIndex(text, most)
	for i, match := range found {
		all = append(all, match)
		end := match[1]
		if match[0] == end || i+1 < len(found) && found[i+1][0] == end {
			continue
		}
		_, size := utf8.DecodeLastRuneInString(text[:end])
		_, ahead := utf8.DecodeRuneInString(text[end:])
		if empty := r.shifted.FindStringSubmatchIndex(text[end-size : end+ahead]); empty != nil && empty[1] == size {
			for j := range empty {
				empty[j] = end
			}
			all = append(all, empty)
		}
	}
	return all
}
