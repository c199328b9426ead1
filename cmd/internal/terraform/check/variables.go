package check

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/gcops/gcops/cmd/internal/script"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
)

// unknownMark carries an unknown through the parser, which drops that character.
const unknownMark = "\U0010FFFD"

// prepared is a script in whose commands the variables are filled in, as far as their values are plain to see.
// Scripts often keep flags, paths and whole commands in them. Every line stays where it was.
type prepared struct {
	text           string
	functions      []string
	handed         []handing
	otherLanguages []string // the files that are arguments, such as Python's
}

// handing is a function or a program that gets a tool's line as arguments.
type handing struct {
	line     int
	tool, to string
}

type filling struct {
	start, end uint
	text       string
}

func prepare(text string, environment map[string]string) prepared {
	marked := strings.NewReplacer(unknown, unknownMark, "\r\n", "\n").Replace(text)
	if _, err := script.Inspect(text); err != nil { // it keeps to limits that the parser does not have
		return prepared{text: text}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(marked), "")
	if err != nil {
		return prepared{text: text}
	}
	var result prepared
	var fillings []filling
	known := assignmentsOf(file, environment)
	for node := range syntax.Preorder(file) {
		if function, ok := node.(*syntax.FuncDecl); ok && function.Name != nil {
			result.functions = append(result.functions, function.Name.Value)
		}
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			var words []string
			for _, word := range call.Args {
				words, fillings = append(words, known.value(word.Parts)), append(fillings, known.fill(word.Parts, false)...)
			}
			result.note(int(call.Pos().Line()), words)
		}
	}
	slices.SortFunc(fillings, func(a, b filling) int { return int(a.start) - int(b.start) })
	var filled strings.Builder
	done := uint(0)
	for _, each := range fillings {
		if each.start >= done && !strings.Contains(marked[each.start:each.end], "\n") {
			filled.WriteString(marked[done:each.start] + each.text)
			done = each.end
		}
	}
	result.text = strings.ReplaceAll(filled.String()+marked[done:], unknownMark, unknown)
	return result
}

func (p *prepared) note(line int, words []string) {
	name := baseName(words[0])
	if slices.Contains([]string{"echo", "printf", "command", "which", "type", "hash", "ssh", "docker", "kubectl"}, name) {
		return
	}
	for i, word := range words[1:] {
		if isOtherLanguage(word) {
			p.otherLanguages = append(p.otherLanguages, word)
		}
		if first, _, inline := strings.Cut(word, " "); isTool(first) && (inline || i+2 < len(words)) {
			p.handed = append(p.handed, handing{line, first, name})
		}
	}
}

// assignments are all that a script may give each variable.
type assignments struct {
	written     map[string][]*syntax.Assign
	environment map[string]string
	values      map[string]string
}

func assignmentsOf(file *syntax.File, environment map[string]string) assignments {
	a := assignments{map[string][]*syntax.Assign{}, environment, map[string]string{}}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && !node.Naked {
				a.written[node.Name.Value] = append(a.written[node.Name.Value], node)
			}
		case *syntax.WordIter:
			items := &syntax.ArrayExpr{}
			for _, item := range node.Items {
				items.Elems = append(items.Elems, &syntax.ArrayElem{Value: item})
			}
			a.written[node.Name.Value] = append(a.written[node.Name.Value], &syntax.Assign{Array: items})
		case *syntax.CallExpr:
			if len(node.Args) > 0 && slices.Contains([]string{"read", "getopts", "mapfile", "readarray"}, node.Args[0].Lit()) {
				for _, arg := range node.Args[1:] {
					a.written[arg.Lit()] = append(a.written[arg.Lit()], &syntax.Assign{})
				}
			}
		}
	}
	return a
}

// maxValue ends values that double at each step.
const maxValue = 16 << 10

// variable is a value where there is only one. Else it is unknown, and opaque if it may hold flags.
func (a assignments) variable(name string) string {
	if name == "@" || name == "*" {
		return configuration.Opaque
	}
	if value, ok := a.values[name]; ok {
		return value
	}
	a.values[name] = unknown // for as long as it is being worked out
	var whole, more []string
	if value, ok := a.environment[name]; ok {
		whole = append(whole, value)
	}
	for _, assign := range a.written[name] {
		switch {
		case assign.Array != nil:
			items := a.items(assign.Array)
			if first, _, _ := strings.Cut(items, " "); isTool(first) && assign.Name != nil {
				whole, items = append(whole, items), ""
			}
			more = append(more, items)
		case assign.Value == nil:
			whole = append(whole, "")
		case assign.Append:
			more = append(more, a.value(assign.Value.Parts))
		default:
			whole = append(whole, a.value(assign.Value.Parts))
		}
	}
	switch all := strings.Join(slices.Concat(whole, more), " "); {
	case len(all) > maxValue:
		a.values[name] = configuration.Opaque
	case len(whole) == 1 && len(more) == 0 && all != "":
		a.values[name] = all
	case len(whole) == 1 && toolIn(whole[0]) != "":
		a.values[name] = whole[0] + " " + configuration.Opaque
	case configuration.HasFlag(all):
		a.values[name] = configuration.Opaque
	}
	return a.values[name]
}

func (a assignments) items(array *syntax.ArrayExpr) string {
	var items []string
	for _, item := range array.Elems {
		if item.Value != nil {
			items = append(items, a.value(item.Value.Parts))
		}
	}
	return strings.Join(items, " ")
}

func (a assignments) value(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\$`, `$`, `\ `, " ", "\\\n", "", unknownMark, unknown).Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(strings.ReplaceAll(part.Value, unknownMark, unknown))
		case *syntax.DblQuoted:
			text.WriteString(a.value(part.Parts))
		case *syntax.ParamExp:
			text.WriteString(a.expansion(part))
		default:
			text.WriteString(unknown)
		}
	}
	return text.String()
}

func (a assignments) expansion(param *syntax.ParamExp) string {
	if param.Param == nil || param.Length {
		return unknown
	}
	value := a.variable(param.Param.Value)
	if (param.Index == nil || toolIn(value) != "") && param.Slice == nil && param.Repl == nil && param.Exp == nil && !param.Excl {
		return value
	}
	if param.Exp != nil && param.Exp.Word != nil {
		other := a.value(param.Exp.Word.Parts)
		if value == unknown && isTool(other) { // ${GCLOUD:-gcloud}
			return other
		}
		value += " " + other
	}
	if configuration.HasFlag(value) {
		return configuration.Opaque
	}
	return unknown
}

func (a assignments) fill(parts []syntax.WordPart, quoted bool) (fillings []filling) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.DblQuoted:
			fillings = append(fillings, a.fill(part.Parts, true)...)
		case *syntax.ParamExp:
			value := a.expansion(part)
			text := escaped(value, "\\\"$`'()<>|&;#{}~")
			switch {
			case value == unknown:
				continue
			case quoted && (part.Index != nil || part.Param.Value == "@"): // several words, in spite of the quotes
				text = `"` + text + `"`
			case quoted:
				text = escaped(value, "\\\"$`")
			}
			fillings = append(fillings, filling{part.Pos().Offset(), part.End().Offset(), text})
		}
	}
	return fillings
}

func escaped(value, special string) string {
	var text strings.Builder
	for _, char := range strings.ReplaceAll(value, "\n", " ") {
		if strings.ContainsRune(special, char) {
			text.WriteByte('\\')
		}
		text.WriteRune(char)
	}
	return text.String()
}
