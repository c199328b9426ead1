package configuration

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// call knows the functions that commands are put together with. Any other gives an unknown.
func (e evaluator) call(x *hclsyntax.FunctionCallExpr) value {
	at, args := x.Range(), e.all(x.Args)
	if x.ExpandFinal {
		args = append(args[:len(args)-1:len(args)-1], itemsOf(args[len(args)-1])...)
	}
	if len(args) == 0 {
		return unknown(at)
	}
	first, last := textOf(args[0]), args[len(args)-1]
	switch x.Name {
	case "tostring", "tolist", "toset", "tomap", "distinct", "sort", "nonsensitive", "chomp", "trimspace":
		return args[0]
	case "sensitive":
		return derived(at, args...)
	case "indent":
		return last
	case "abspath":
		if strings.HasPrefix(first.String(), "/") {
			return first
		}
		return slices.Concat(written(rootMark+"/", at), first)
	case "dirname":
		return written(path.Dir(first.String()), at)
	case "file":
		return e.file(first, at)
	case "templatefile":
		if strings.HasSuffix(first.String(), module.Template) {
			return ownInterpreter(at)
		}
		return e.render(e.file(first, at), last, at)
	case "jsondecode":
		if _, isInterpreter := args[0].(list); isInterpreter {
			return args[0]
		}
	case "jsonencode":
		if words, ok := args[0].(list); ok {
			return encoded(words, at)
		}
	case "join":
		return e.joined(flattened(args[1:]), first, at)
	case "split":
		return split(textOf(last), first.String(), at)
	case "concat", "flatten":
		return flattened(args)
	case "compact":
		return slices.DeleteFunc(flattened(args), isEmpty)
	case "coalesce", "try":
		return e.either(slices.DeleteFunc(args, isEmpty), at)
	case "lookup":
		if fields, ok := args[0].(object); ok && len(args) == 3 && !holds(args[1], isUnknown) && fields[textOf(args[1]).String()] == nil {
			return last
		}
		return member(args[0], textOf(args[min(1, len(args)-1)]), at)
	case "merge":
		return merged(args)
	case "length":
		if !holds(args[0], isUnknown) {
			return written(strconv.Itoa(lengthOf(args[0])), at)
		}
		return unknown(at)
	case "format":
		return e.formatted(first, args[1:], at)
	case "formatlist":
		var lines list
		for _, item := range itemsOf(last) {
			lines = append(lines, e.formatted(first, append(slices.Clone(args[1:max(len(args)-1, 1)]), item), at))
		}
		return lines
	case "replace":
		if len(args) == 3 && !holds(args[1], func(old string) bool { return isUnknown(old) || old == "" || len(old) > 1 && old[0] == '/' }) {
			return e.joined(split(first, textOf(args[1]).String(), at), textOf(last), at)
		}
	}
	return derived(at, args...)
}

func isEmpty(v value) bool {
	text, isText := v.(Text)
	return v == nil || isText && text.String() == ""
}

func lengthOf(v value) int {
	if text, ok := v.(Text); ok {
		return len([]rune(text.String()))
	}
	return len(itemsOf(v))
}

// either is the first value that is sure to be there, or one before it.
func (e evaluator) either(values list, at hcl.Range) value {
	if sure := slices.IndexFunc(values, func(v value) bool { return !holds(v, isUnknown) }); sure >= 0 {
		values = values[:sure+1]
	}
	if len(values) == 0 {
		return unknown(at)
	}
	return values[e.choose(fork{e.scope, at.String()}, len(values))]
}

func flattened(values list) list {
	flat := list{}
	for _, v := range values {
		if inner, ok := v.(list); ok {
			flat = append(flat, flattened(inner)...)
		} else {
			flat = append(flat, v)
		}
	}
	return flat
}

func merged(values list) object {
	all := object{}
	for _, v := range values {
		fields, _ := v.(object)
		maps.Copy(all, fields)
	}
	return all
}

func split(text Text, separator string, at hcl.Range) (parts list) {
	if isUnknown(separator) {
		return list{derived(at, text)}
	}
	for part := range strings.SplitSeq(text.String(), separator) {
		parts = append(parts, Text{{text: part, at: text.PlaceOf(1, "")}})
	}
	return parts
}

func encoded(words list, at hcl.Range) Text {
	var items []string
	for _, word := range words {
		items = append(items, string(gjson.AppendJSONString(nil, textOf(word).String())))
	}
	return written("["+strings.Join(items, ",")+"]", at)
}

func (e evaluator) formatted(format Text, args list, at hcl.Range) Text {
	var parts list
	for rest := format.String(); ; {
		before, after, found := strings.Cut(rest, "%")
		if parts = append(parts, written(before, at)); !found {
			return e.joined(parts, nil, at)
		}
		switch {
		case strings.HasPrefix(after, "%"):
			parts = append(parts, written("%", at))
		case after != "" && strings.Contains("svd", after[:1]) && len(args) > 0:
			parts, args = append(parts, args[0]), args[1:]
		default:
			return derived(at, format, args)
		}
		rest = after[1:]
	}
}

func (e evaluator) file(path Text, at hcl.Range) Text {
	text, err := ReadText(e.scope.root.resolve(e.scope.root.path, path.String()))
	if err != nil || !e.spend(len(text.String())/100) {
		return unknown(at)
	}
	return text
}

func (e evaluator) render(template Text, variables value, at hcl.Range) value {
	source, start := template.String(), template.PlaceOf(1, "")
	if nesting(source) > maxNesting {
		return unknown(at)
	}
	parsed, problems := hclsyntax.ParseTemplate([]byte(source), start.File, hcl.Pos{Line: start.Line, Column: 1})
	if problems.HasErrors() {
		return derived(at, template)
	}
	inner := e.in(e.scope, nil)
	inner.bound, _ = variables.(object)
	return inner.evaluate(parsed)
}
