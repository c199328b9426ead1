package shell

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// declarationOptions are the options that this shell has for a command such as export.
func declarationOptions(command string) (letters string, isDeclaration bool) {
	switch command {
	case "export":
		return "n", true
	case "readonly":
		return "", true
	case "local":
		return "aArx", true
	case "declare", "typeset":
		return "aAgrx", true
	}
	return "", false
}

// declared is one argument of a declaration.
type declared struct {
	assignment
	hasValue bool
}

// declaration expands every argument before it assigns any.
func (s *shell) declaration(clause *syntax.DeclClause, redirs []*syntax.Redirect) (status int) {
	command, options := clause.Variant.Value, ""
	var all []declared
	for _, arg := range clause.Args {
		switch {
		case arg.Name != nil && arg.Naked:
			all = append(all, declared{assignment: assignment{name: arg.Name.Value}})
		case arg.Name != nil:
			isMap := strings.Contains(options, "A") || s.scopes[s.placeFor(command, options, arg.Name.Value)].variables[arg.Name.Value].isMap()
			all = append(all, declared{s.expandAssign(arg, isMap), true})
		default:
			options, all = s.sortDeclared(command, s.fields(arg.Value), options, all)
		}
	}
	saved, ok := s.redirect(redirs)
	defer s.files.restore(saved)
	if !ok {
		return 1
	}
	return s.declareAll(command, options, all)
}

// declareComputed is a declaration whose command was not written out, so that its words were split as any others.
func (s *shell) declareComputed(args []string) (status int) {
	options, all := s.sortDeclared(args[0], args[1:], "", nil)
	return s.declareAll(args[0], options, all)
}

// sortDeclared adds words that were known only once they were expanded.
func (s *shell) sortDeclared(command string, words []string, options string, all []declared) (string, []declared) {
	for _, word := range words {
		if lack := declarationLack(command, word); len(all) == 0 && lack != "" {
			s.refuse(lack)
		} else if len(all) == 0 && strings.HasPrefix(word, "-") {
			options += word[1:]
			continue
		}
		name, text, hasValue := strings.Cut(word, "=")
		name, appends := strings.CutSuffix(name, "+")
		if strings.Contains(name, "[") || strings.HasPrefix(text, "(") && (strings.ContainsAny(options, "aA") || isName(name) && s.get(name).isArray()) {
			s.refuse("an array in a quoted or computed word after " + command)
		}
		all = append(all, declared{assignment{name: name, text: text, appends: appends}, hasValue})
	}
	return options, all
}

// declarationLack names a word that is an option which this shell does not have.
func declarationLack(command, word string) string {
	letters, _ := declarationOptions(command)
	if word != "--" && (strings.HasPrefix(word, "+") || strings.HasPrefix(word, "-") && strings.Trim(word[1:], letters) != "") {
		return "`" + command + " " + word + "`"
	}
	return ""
}

// placeFor is the scope in which a declaration makes or changes a variable.
func (s *shell) placeFor(command, options, name string) int {
	switch {
	case command == "export" || command == "readonly":
		return s.scopeOf(name)
	case strings.Contains(options, "g"):
		return 0
	}
	return s.functionScope()
}

func (s *shell) declareAll(command, options string, all []declared) (status int) {
	if command == "local" && s.functionScope() == 0 {
		return s.complain("local: this is only for functions")
	}
	if len(all) == 0 {
		s.refuse("the listing of variables")
	}
	for _, each := range all {
		if !isName(each.name) {
			status = s.complain("%s: %q is not a variable's name", command, each.name)
		} else if err := s.declare(command, options, each); err != nil {
			status = s.complain("%s: %v", command, err)
		}
	}
	return status
}

func (s *shell) declare(command, options string, d declared) error {
	has := func(letter string) bool { return strings.Contains(options, letter) }
	place, visible := s.placeFor(command, options, d.name), s.scopeOf(d.name)
	if visible > 0 && !s.scopes[visible].isFunction && (place != s.functionScope() || place == 0 || !d.hasValue) {
		s.refuse("a way to declare a variable that was set before the command")
	}
	outer := s.scopes[visible].variables[d.name]
	isNew := s.scopes[place].variables[d.name] == nil
	if isNew && visible == 0 && outer != nil && outer.readonly {
		return fmt.Errorf("%s: %w", d.name, errReadOnly)
	}
	v := s.editIn(place, d.name)
	if isNew && outer != nil && place > 0 {
		v.exported = outer.exported
	}
	switch {
	case v.readonly && d.isList, has("a") && v.isMap(), has("A") && v.list != nil:
		s.refuse("a way to declare an array anew")
	case has("a") && !v.readonly:
		v.list = v.asList()
	case has("A") && !v.readonly && !v.isMap():
		if v.table = newTable(); v.isSet {
			v.table.put("0", v.text)
		}
	}
	var err error
	if d.hasValue {
		if v.isArray() && strings.HasPrefix(d.text, "(") {
			s.refuse("an array in a quoted or computed word after " + command)
		}
		err = s.assignIn(place, d.assignment)
	}
	v.readonly = v.readonly || has("r") || command == "readonly"
	v.exported = (v.exported || has("x") || command == "export") && !has("n")
	return err
}
