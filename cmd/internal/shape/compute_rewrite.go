package shape

import (
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/filter"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

// serverFilter is an expression in Compute's own language: one field against a pattern, or several that must all hold.
type serverFilter struct {
	field, pattern string
	negated        bool
	parts          []*serverFilter
	equality       *filter.Node // the term, where it is an = or != that became a search for a word
}

// String nests parts to the right, as gcloud does. A nil filter is empty.
func (f *serverFilter) String() string {
	switch {
	case f == nil:
		return ""
	case f.parts == nil && f.negated:
		return f.field + " ne " + f.pattern
	case f.parts == nil:
		return f.field + " eq " + f.pattern
	}
	var text strings.Builder
	last := len(f.parts) - 1
	for _, part := range f.parts[:last] {
		text.WriteString("(" + part.String() + ")(")
	}
	return text.String() + f.parts[last].String() + strings.Repeat(")", last)
}

// rewriter makes of a --filter the very expression that gcloud sends, oddities included.
type rewriter struct {
	schema Schema
	clock  calendar.Clock
}

// rewrite gives what the server can take of an expression, or nil, and tells whether that is all of it.
func (r rewriter) rewrite(node filter.Node) (sent *serverFilter, whole bool) {
	switch node.Form {
	case filter.Comparison:
		sent = r.comparison(node)
		return sent, sent != nil
	case filter.Not:
		if sent, whole = r.rewrite(node.Parts[0]); sent != nil && sent.parts == nil {
			sent.negated = !sent.negated
			return sent, whole
		}
	case filter.All:
		var parts []*serverFilter
		whole = true
		for _, part := range node.Parts {
			rewritten, complete := r.rewrite(part)
			if whole = whole && complete; rewritten != nil {
				parts = append(parts, rewritten)
			}
		}
		if len(parts) == 1 {
			return parts[0], whole
		}
		if len(parts) > 1 {
			return &serverFilter{parts: parts}, whole
		}
	}
	return nil, false
}

func (r rewriter) comparison(node filter.Node) *serverFilter {
	if node.Listed || strings.ContainsAny(node.Operator, "<>") {
		return nil
	}
	operand := node.Operands[0]
	field, isText, known := r.field(node.Key, operand)
	if !known {
		return nil
	}
	if strings.HasSuffix(field, "Timestamp") || strings.HasSuffix(field, "_timestamp") {
		if moment, ok := r.clock.ParseLocal(operand); ok {
			operand, isText = moment.Format("2006-01-02T15:04:05.000Z07:00"), false
		} else if strings.Trim(operand, "0123456789-.:/ ") == "" {
			isText = false // gcloud makes some date of it, so it is no word to look for
		}
	}
	if isText && field == "machine_type" {
		field = "machineType"
	}
	if isTruth(operand) {
		operand = strings.ToLower(operand)
	}
	switch prefix, starred := strings.CutSuffix(operand, "*"); {
	case strings.HasSuffix(node.Operator, "~"):
		if field == "zone" || field == "region" {
			operand = anchoredAtWords(operand)
		}
		operand = `".*(` + strings.ReplaceAll(operand, `"`, `\"`) + `).*"`
	case isText && starred && node.Operator == ":":
		operand = `".*\b` + escaped(prefix) + `.*"`
	case isText:
		operand = `".*\b` + escaped(operand) + `\b.*"`
	}
	sent := &serverFilter{field: field, pattern: operand, negated: node.Operator[0] == '!'}
	if isText && strings.HasSuffix(node.Operator, "=") {
		sent.equality = &node
	}
	return sent
}

// field names a key for the server. With no schema, the operand's looks decide whether it holds text.
func (r rewriter) field(key keypath.Key, operand string) (name string, isText, known bool) {
	if r.schema != nil {
		return r.schema.find(key)
	}
	subscripted := slices.ContainsFunc(key, func(step keypath.Step) bool { return step.Kind != keypath.NameStep })
	if subscripted || len(key) == 0 || key[0].Name == "labels" {
		return "", false, false
	}
	_, isNumber := value.Text(operand).Number()
	isEnum := operand == strings.ToUpper(operand) && operand != strings.ToLower(operand)
	return key.String(), !isNumber && !isEnum && !isTruth(operand), true
}

func isTruth(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func escaped(text string) string {
	var pattern strings.Builder
	for _, c := range text {
		if strings.ContainsRune("\"()[]{}?*+-|^$\\.&~# \t\n\r\v\f", c) {
			pattern.WriteByte('\\')
		}
		pattern.WriteRune(c)
	}
	return pattern.String()
}

// anchoredAtWords turns ^ and $ into word boundaries, because the server holds a location as a URL.
func anchoredAtWords(pattern string) string {
	var result strings.Builder
	var afterBackslash, inClass, classHasMember bool
	for _, c := range pattern {
		switch {
		case afterBackslash, c == '\\':
			afterBackslash = !afterBackslash
		case inClass:
			inClass, classHasMember = c != ']' || !classHasMember, classHasMember || c != '^'
		case c == '[':
			inClass, classHasMember = true, false
		case c == '^', c == '$':
			result.WriteString(`\b`)
			continue
		}
		result.WriteRune(c)
	}
	return result.String()
}
