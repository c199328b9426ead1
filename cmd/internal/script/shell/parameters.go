package shell

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// parameter is what a ${…} names, before its operator.
type parameter struct {
	name      string
	subscript *string
	values    []string // none if it is unset
	all       string   // "@" or "*" for a list
	variable  *variable
}

func allOf(index syntax.ArithmExpr) string {
	if word, ok := index.(*syntax.Word); ok && (word.Lit() == "@" || word.Lit() == "*") {
		return word.Lit()
	}
	return ""
}

func one(text string, isSet bool) []string {
	if !isSet {
		return nil
	}
	return []string{text}
}

func (s *shell) lookUp(name string, index syntax.ArithmExpr) parameter {
	p := parameter{name: name}
	switch position, err := strconv.Atoi(name); {
	case name == "@" || name == "*":
		p.values, p.all = s.params, name
	case name == "#":
		p.values = one(strconv.Itoa(len(s.params)), true)
	case name == "?":
		p.values = one(strconv.Itoa(s.status), true)
	case name == "$":
		p.values = one(strconv.Itoa(os.Getpid()), true)
	case name == "!" && s.lastJob != nil:
		p.values = one(strconv.Itoa(s.lastJob.id), true)
	case err == nil && position == 0:
		p.values = one(s.name, true)
	case err == nil && position <= len(s.params):
		p.values = one(s.params[position-1], true)
	case !isName(name):
	case index == nil:
		p.values = one(s.get(name).first())
	case allOf(index) != "":
		p.variable = s.get(name)
		p.values, p.all = p.variable.values(), allOf(index)
	default:
		p.subscript = s.subscript(index, s.get(name).isMap())
		p.values = one(s.element(s.get(name), *p.subscript))
	}
	return p
}

func (e *expansion) parameter(exp *syntax.ParamExp, inQuotes bool) {
	if exp.Length && allOf(exp.Index) != "" { // with no need to list them
		e.requireArray(exp.Param.Value)
		e.add(strconv.Itoa(e.get(exp.Param.Value).size()), result(inQuotes))
		return
	}
	p := e.lookUp(exp.Param.Value, exp.Index)
	switch {
	case exp.Excl && p.all != "":
		if p.values = p.variable.keys(); p.all == "*" && !inQuotes && e.separators() == "" {
			p = parameter{values: one(strings.Join(p.values, " "), true)}
		} else if !e.splits && inQuotes && e.separators() != "" {
			p.all = "*"
		}
	case exp.Excl:
		p = e.indirect(p)
	}
	if exp.Exp != nil && isTest(exp.Exp.Op) {
		e.testParameter(p, exp.Exp, inQuotes)
		return
	}
	if exp.Length && p.subscript != nil {
		e.requireArray(p.name)
	} else if e.options.nounset && len(p.values) == 0 && p.all == "" {
		e.die("%s: unbound variable", p.name)
	}
	switch {
	case exp.Length && p.all != "":
		p = parameter{values: one(strconv.Itoa(len(p.values)), true)}
	case exp.Length:
		p.values = one(strconv.Itoa(len(e.chars(strings.Join(p.values, "")))), true)
	case exp.Slice != nil:
		p.values = e.slice(p, exp.Slice)
	case len(p.values) == 0:
	case exp.Repl != nil:
		p.values = mapped(p.values, e.replacer(exp.Repl))
	case exp.Exp != nil && (p.all != "" || p.values[0] != ""):
		p.values = mapped(p.values, e.editor(exp.Exp))
	}
	e.addParameter(p, inQuotes)
}

// requireArray is how set -u takes the length of an array or of an element.
func (s *shell) requireArray(name string) {
	if v := s.get(name); s.options.nounset && (!v.isArray() || !v.isSet) {
		s.abandon("%s: unbound variable", name)
	}
}

func (s *shell) indirect(p parameter) parameter {
	target := strings.Join(p.values, "")
	if _, err := strconv.ParseUint(target, 10, 31); err != nil && !isName(target) {
		s.refuse("${!" + p.name + "} for anything but a variable's name")
	}
	return s.lookUp(target, nil)
}

func mapped(values []string, edit func(string) string) (edited []string) {
	for _, value := range values {
		edited = append(edited, edit(value))
	}
	return edited
}

// joiner is what stands between the items of a list in one word.
func (s *shell) joiner(all string) string {
	if ifs := s.separators(); all == "*" {
		return ifs[:min(1, len(ifs))]
	}
	return " "
}

func (e *expansion) addParameter(p parameter, inQuotes bool) {
	switch {
	case p.all == "":
		e.add(strings.Join(p.values, ""), result(inQuotes))
	case !e.splits || inQuotes && p.all == "*":
		e.add(strings.Join(p.values, e.joiner(p.all)), result(inQuotes))
	case !inQuotes && e.separators() != "":
		e.add(strings.Join(p.values, e.joiner("*")), expanded)
	default:
		e.emptyList = e.emptyList || len(p.values) == 0
		for i, value := range p.values {
			if i > 0 {
				e.add("", gap)
			}
			e.add(value, result(inQuotes))
		}
	}
}

// isTest tells ${name:-…} and its kin.
func isTest(op syntax.ParExpOperator) bool {
	return op >= syntax.AlternateUnset && op <= syntax.AssignUnsetOrNull
}

// testParameter expands the operand only if it is used.
func (e *expansion) testParameter(p parameter, exp *syntax.Expansion, inQuotes bool) {
	op, testsEmpty := strings.CutPrefix(exp.Op.String(), ":")
	joiner := " "
	if inQuotes {
		joiner = e.joiner(p.all)
	}
	isMissing := len(p.values) == 0 || testsEmpty && strings.Join(p.values, joiner) == ""
	operand := func(into *expansion) *expansion {
		if exp.Word != nil && inQuotes {
			into.inQuotes(exp.Word.Parts, "$`\"\\}")
		} else if exp.Word != nil {
			into.bare(exp.Word.Parts, expanded)
		}
		return into
	}
	switch {
	case isMissing == (op == "+"):
		e.addParameter(p, inQuotes)
	case op == "+" || op == "-":
		defer set(&e.emptyList, e.emptyList)()
		operand(e)
	case op == "?":
		e.die("%s: %s", p.name, cmp.Or(operand(&expansion{shell: e.shell}).joined(), "parameter null or not set"))
	default:
		text := operand(&expansion{shell: e.shell}).joined()
		if err := e.assign(assignment{name: p.name, subscript: p.subscript, text: text}); err != nil {
			e.refuse("${" + p.name + "=…} for what cannot be assigned")
		}
		e.add(text, result(inQuotes))
	}
}

func (s *shell) slice(p parameter, slice *syntax.Slice) []string {
	isParams := p.name == "@" || p.name == "*"
	if len(p.values) == 0 && !isParams {
		return nil
	}
	var items *list
	switch {
	case isParams:
		items = listOf(slices.Concat([]string{s.name}, p.values)...)
	case p.all == "":
		return s.substring(p.values[0], slice)
	case p.variable.list == nil:
		s.refuse("a slice of what is no indexed array")
	default:
		items = p.variable.list
	}
	offset := items.resolve(s.arithmetic(s.arithmeticText(slice.Offset)))
	if offset < 0 || offset > items.next() || offset == items.next() && !isParams {
		return nil
	}
	start, _ := slices.BinarySearch(items.indexes, offset)
	values := items.values[start:]
	if slice.Length == nil {
		return values
	}
	length := s.arithmetic(s.arithmeticText(slice.Length))
	if length < 0 {
		s.abandon("%s: a slice's length is negative", p.name)
	}
	return values[:min(length, int64(len(values)))]
}

func (s *shell) substring(text string, slice *syntax.Slice) []string {
	chars := s.chars(text)
	size := int64(len(chars))
	start, end := s.arithmetic(s.arithmeticText(slice.Offset)), size
	if start < 0 {
		start += size
	}
	if start < 0 || start > size {
		return nil
	}
	if slice.Length != nil {
		length := s.arithmetic(s.arithmeticText(slice.Length))
		if end = start + min(length, size-start); length < 0 {
			end = size + length
		}
	}
	if end < start {
		s.abandon("a substring ends before it starts")
	}
	return []string{textOf(chars[start:end])}
}

// editor is ${name#…}, ${name%…}, ${name^^} or one of their kin.
func (s *shell) editor(exp *syntax.Expansion) func(string) string {
	p, op := s.pattern(exp.Word), exp.Op.String()
	return func(text string) string {
		chars := s.chars(text)
		switch op[0] {
		case '#':
			return textOf(chars[max(p.prefix(chars, op == "##"), 0):])
		case '%':
			return textOf(chars[:len(chars)-max(p.suffix(chars, op == "%%"), 0)])
		}
		for i, char := range chars {
			if i > 0 && len(op) == 1 {
				break
			} else if op[0] == '^' {
				chars[i] = unicode.ToUpper(char)
			} else {
				chars[i] = unicode.ToLower(char)
			}
		}
		return textOf(chars)
	}
}

// replacer is ${name/…/…}. As in bash 5.2, an unquoted & stands for the match.
func (s *shell) replacer(repl *syntax.Replace) func(string) string {
	written, anchor := escaped(s.unsplit(repl.Orig, false).pieces), byte(0)
	if !repl.All && written != "" && (written[0] == '#' || written[0] == '%') {
		written, anchor = written[1:], written[0]
	}
	if strings.Contains(written, "[^]") || strings.Contains(written, "[!]") {
		s.refuse(oddBrackets)
	}
	p, with := s.compilePattern(written), s.unsplit(repl.With, false).pieces
	replacement := func(match []rune) string {
		var text strings.Builder
		for _, each := range with {
			if each.kind != quoted && strings.ContainsAny(each.text, `&\`) {
				each.text = strings.NewReplacer(`\&`, "&", `\\`, `\`, "&", textOf(match)).Replace(each.text)
			}
			text.WriteString(each.text)
		}
		return text.String()
	}
	return func(text string) string {
		chars := s.chars(text)
		switch {
		case anchor == '%':
			if size := p.suffix(chars, true); size >= 0 {
				return textOf(chars[:len(chars)-size]) + replacement(chars[len(chars)-size:])
			}
		case anchor == '#' || len(p) > 0 && (text == "" || p[0].isStar): // a match can only start at the start
			if size := p.prefix(chars, true); size >= 0 {
				return replacement(chars[:size]) + textOf(chars[size:])
			}
		case len(p) > 0:
			var edited strings.Builder
			done := 0
			for at := 0; at < len(chars) && (repl.All || done == 0); at++ {
				if size := p.prefix(chars[at:], true); size > 0 {
					edited.WriteString(textOf(chars[done:at]) + replacement(chars[at:at+size]))
					done, at = at+size, at+size-1
				}
			}
			return edited.String() + textOf(chars[done:])
		}
		return text
	}
}
