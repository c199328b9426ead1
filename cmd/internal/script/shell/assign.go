package shell

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// assignment is one with its words expanded.
type assignment struct {
	name      string
	subscript *string
	appends   bool
	text      string
	isList    bool // name=(…)
	items     []item
}

type item struct {
	subscript *string
	text      string
}

var errBadSubscript = errors.New("bad array subscript")

func (s *shell) expandAssign(assign *syntax.Assign, isMap bool) assignment {
	a := assignment{name: assign.Name.Value, appends: assign.Append, isList: assign.Array != nil}
	if !a.isList {
		a.text, a.subscript = s.assignedText(assign.Value), s.subscript(assign.Index, isMap)
		s.trace([]string{a.name + "=" + a.text})
		return a
	}
	for _, elem := range assign.Array.Elems {
		if elem.Index != nil {
			a.items = append(a.items, item{s.subscript(elem.Index, isMap), s.assignedText(elem.Value)})
			continue
		} else if isMap {
			a.items = append(a.items, item{text: s.text(elem.Value)})
			continue
		}
		for _, field := range s.fields(elem.Value) {
			a.items = append(a.items, item{text: field})
		}
	}
	return a
}

// subscript is an associative array's key, or the arithmetic for an index. It is nil where there is none.
func (s *shell) subscript(index syntax.ArithmExpr, isMap bool) *string {
	switch {
	case index == nil:
		return nil
	case isMap:
		return new(s.spell(index, true))
	}
	return new(s.arithmeticText(index))
}

// fail is how bash takes an assignment that stands alone and cannot be made.
func (s *shell) fail(err error) {
	if s.exitsOnError() {
		s.die("%v", err)
	}
	s.abandon("%v", err)
}

func (s *shell) assign(a assignment) error { return s.assignIn(s.scopeOf(a.name), a) }

func (s *shell) assignIn(place int, a assignment) (err error) {
	v := s.editIn(place, a.name)
	switch {
	case v.readonly:
		err = errReadOnly
	case a.name == "SECONDS":
		s.setSeconds(a)
	case a.isList && v.isMap():
		s.assignTable(v, a)
	case a.isList:
		s.assignList(v, a)
	case a.subscript != nil:
		err = s.assignElement(v, *a.subscript, a)
	case v.isArray():
		err = s.assignElement(v, "0", a)
	case a.appends:
		v.text = s.tail.extend(v.text, a.text)
	default:
		v.text = a.text
	}
	if err != nil {
		return fmt.Errorf("%s: %w", a.name, err)
	}
	v.isSet, v.exported = true, v.exported || s.options.allexport
	if a.name == "OPTIND" {
		s.getopts = getoptsState{}
	}
	return nil
}

func (s *shell) setSeconds(a assignment) {
	seconds, err := strconv.ParseUint(a.text, 10, 31)
	if err != nil || a.appends || a.subscript != nil || s.scopeOf(a.name) != 0 {
		s.refuse("this way to change $SECONDS")
	}
	s.started = time.Now().Add(-time.Duration(seconds) * time.Second)
}

// tail makes a run of text+=more take no longer than the text is.
type tail struct{ *strings.Builder }

func (t *tail) extend(text, more string) string {
	if t.Builder == nil || t.String() != text {
		t.Builder = new(strings.Builder)
		t.WriteString(text)
	}
	t.WriteString(more)
	return t.String()
}

func (s *shell) assignElement(v *variable, subscript string, a assignment) error {
	joined := func(old string, _ bool) string {
		if a.appends {
			return old + a.text
		}
		return a.text
	}
	if v.isMap() {
		if subscript == "" {
			return errBadSubscript
		}
		v.table.put(subscript, joined(v.table.get(subscript)))
		return nil
	}
	index := s.index(subscript)
	elements := v.asList()
	if index = elements.resolve(index); index < 0 {
		return errBadSubscript
	}
	elements.put(index, joined(elements.get(index)))
	v.list = elements
	return nil
}

func (s *shell) assignList(v *variable, a assignment) {
	if v.list = v.asList(); !a.appends {
		v.list = new(list)
	}
	next := v.list.next()
	for _, each := range a.items {
		if each.subscript != nil {
			if next = s.index(*each.subscript); next < 0 {
				s.refuse("a negative index in an array's list")
			}
		}
		v.list.put(next, each.text)
		next++
	}
}

// assignTable takes items that all have keys, or else keys and values by turns.
func (s *shell) assignTable(v *variable, a assignment) {
	if !a.appends {
		v.table = newTable()
	}
	for i := 0; i < len(a.items); i++ {
		key, value := a.items[i].subscript, a.items[i].text
		if a.items[0].subscript == nil {
			if key, value = &a.items[i].text, ""; i+1 < len(a.items) {
				value = a.items[i+1].text
			}
			i++
		}
		if *key == "" {
			s.refuse("an empty key in an array's list")
		}
		v.table.put(*key, value)
	}
}

// element is one item of a variable, which may be nil.
func (s *shell) element(v *variable, subscript string) (text string, isSet bool) {
	if v.isMap() {
		return v.table.get(subscript)
	}
	index, elements := s.index(subscript), v.asList()
	if index < 0 && !v.isArray() {
		return "", false
	}
	return elements.get(elements.resolve(index))
}

// reference reads name or name[subscript] as unset, read and test -v take it.
func (s *shell) reference(text string) (name string, subscript *string, ok bool) {
	name, rest, isElement := strings.Cut(text, "[")
	if !isName(name) || !isElement {
		return name, nil, isName(name)
	}
	inner, closed := strings.CutSuffix(rest, "]")
	if !closed || inner == "" || inner == "@" || inner == "*" {
		s.refuse("this form of an array's element")
	}
	if !strings.ContainsAny(inner, "$`'\"\\[]") {
		return name, &inner, true
	}
	if call, ok := s.compile("${"+text+"}", place{}).Stmts[0].Cmd.(*syntax.CallExpr); ok && len(call.Args[0].Parts) == 1 {
		return name, s.subscript(call.Args[0].Parts[0].(*syntax.ParamExp).Index, s.get(name).isMap()), true
	}
	s.refuse("this form of an array's element")
	return "", nil, false
}

// setNamed assigns for read and printf -v.
func (s *shell) setNamed(target, text string) (ok bool) {
	name, subscript, ok := s.reference(target)
	if !ok {
		s.complain("%q is not a variable's name", target)
		return false
	}
	err := s.assign(assignment{name: name, subscript: subscript, text: text})
	if err != nil {
		s.complain("%v", err)
	}
	return err == nil
}

// setList assigns for read -a and mapfile.
func (s *shell) setList(name string, values []string) (ok bool) {
	if !isName(name) || s.get(name).isMap() {
		s.complain("%q cannot be an indexed array", name)
		return false
	}
	a := assignment{name: name, isList: true}
	for _, value := range values {
		a.items = append(a.items, item{text: value})
	}
	err := s.assign(a)
	if err != nil {
		s.complain("%v", err)
	}
	return err == nil
}

func (s *shell) unset(call invocation) (status int) {
	for _, target := range call.args {
		name, subscript, ok := s.reference(target)
		place := s.scopeOf(name)
		switch v := s.scopes[place].variables[name]; {
		case call.has('f') || (!ok || v == nil && subscript == nil) && !call.has('v'):
			s.vetAssignment(target)
			delete(s.functions, target)
		case !ok:
			status = s.complain("unset: %q is not a variable's name", target)
		case v == nil:
		case v.readonly:
			status = s.complain("unset: %s: %v", name, errReadOnly)
		case subscript != nil:
			status = max(status, s.unsetElement(s.editIn(place, name), *subscript))
		case place > 0 && !s.scopes[place].isFunction || name == "SECONDS":
			s.refuse("a way to unset $" + name + " here")
		case place > 0 && place == s.functionScope(): // it stays local
			*s.editIn(place, name) = variable{owner: s}
		default:
			s.vetAssignment(name)
			delete(s.scopes[place].variables, name)
		}
	}
	return status
}

func (s *shell) unsetElement(v *variable, subscript string) (status int) {
	if v.isMap() {
		delete(v.table.entries, subscript)
		return 0
	}
	if v.list == nil {
		s.refuse("a way to unset an element of what is no array")
	}
	index := v.list.resolve(s.index(subscript))
	if index < 0 {
		return s.complain("unset: %v", errBadSubscript)
	}
	v.list.remove(index)
	return 0
}
