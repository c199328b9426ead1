package shell

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type mistake struct{ error }

var errSyntax = errors.New("syntax error in an expression")

// calculator computes as it parses.
type calculator struct {
	*shell
	rest     string
	skipping bool // the value is not used, as after 0 &&, so nothing is read or assigned
}

func (c *calculator) whole() (value int64) {
	if c.peek() != "" {
		value = c.sequence()
	}
	if c.peek() != "" {
		panic(mistake{errSyntax})
	}
	return value
}

func isWordByte(char byte) bool {
	return char == '_' || char >= '0' && char <= '9' || char|0x20 >= 'a' && char|0x20 <= 'z'
}

// peek is the next token: a name, a number or an operator.
func (c *calculator) peek() string {
	if c.rest = strings.TrimLeft(c.rest, " \t\n"); c.rest == "" {
		return ""
	}
	size, isNumber := 0, c.rest[0] >= '0' && c.rest[0] <= '9'
	for size < len(c.rest) && (isWordByte(c.rest[size]) || isNumber && (c.rest[size] == '#' || c.rest[size] == '@')) {
		size++
	}
	if size > 0 {
		return c.rest[:size]
	}
	for _, op := range [...]string{"<<=", ">>=", "**", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="} {
		if strings.HasPrefix(c.rest, op) {
			return op
		}
	}
	return c.rest[:1]
}

func (c *calculator) take(token string) bool {
	if c.peek() != token {
		return false
	}
	c.rest = c.rest[len(token):]
	return true
}

func (c *calculator) need(token string) {
	if !c.take(token) {
		panic(mistake{errSyntax})
	}
}

// takeStep takes ++ or --.
func (c *calculator) takeStep() (change int64) {
	if sign := c.peek(); sign == "+" && strings.HasPrefix(c.rest, "++") {
		c.rest, change = c.rest[2:], 1
	} else if sign == "-" && strings.HasPrefix(c.rest, "--") {
		c.rest, change = c.rest[2:], -1
	}
	return change
}

func (c *calculator) sequence() int64 {
	value := c.assignment()
	for c.take(",") {
		value = c.assignment()
	}
	return value
}

func (c *calculator) assignment() int64 {
	if start := c.rest; isName(c.peek()) {
		target := c.target()
		if op, assigns := strings.CutSuffix(c.peek(), "="); assigns && precedence(c.peek()) == 0 {
			c.take(op + "=")
			if op == "" {
				return c.store(target, c.assignment())
			}
			return c.store(target, c.apply(op, c.load(target), c.assignment()))
		}
		c.rest = start
	}
	return c.conditional()
}

func (c *calculator) conditional() int64 {
	value := c.binary(1)
	if !c.take("?") {
		return value
	}
	then := c.onlyIf(value != 0, c.sequence)
	c.need(":")
	if otherwise := c.onlyIf(value == 0, c.conditional); value == 0 {
		return otherwise
	}
	return then
}

func (c *calculator) onlyIf(isUsed bool, operand func() int64) int64 {
	defer set(&c.skipping, c.skipping || !isUsed)()
	return operand()
}

// precedence is 0 for what is no binary operator.
func precedence(op string) int {
	for level, ops := range [...][]string{{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"}, {"**"}} {
		if slices.Contains(ops, op) {
			return level + 1
		}
	}
	return 0
}

func (c *calculator) binary(lowest int) int64 {
	value := c.unary()
	for op := c.peek(); precedence(op) >= lowest; op = c.peek() {
		if c.isPrefixStep() {
			panic(mistake{errSyntax})
		}
		c.take(op)
		level := precedence(op) + 1
		if op == "**" {
			level--
		}
		isUsed := (op != "&&" || value != 0) && (op != "||" || value == 0)
		value = c.apply(op, value, c.onlyIf(isUsed, func() int64 { return c.binary(level) }))
	}
	return value
}

func truth(holds bool) int64 { return int64(1 - statusIf(holds)) }

func (c *calculator) apply(op string, a, b int64) int64 {
	switch op {
	case "||":
		return truth(a != 0 || b != 0)
	case "&&":
		return truth(a != 0 && b != 0)
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "<<":
		return a << (b & 63)
	case ">>":
		return a >> (b & 63)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/", "%":
		if b == 0 && !c.skipping {
			panic(mistake{errors.New("division by 0")})
		} else if b = cmp.Or(b, 1); op == "%" {
			return a % b
		}
		return a / b
	case "**":
		return power(a, b)
	}
	return truth(satisfies(op, cmp.Compare(a, b)))
}

// satisfies reads a comparison of arithmetic or of test.
func satisfies(op string, order int) bool {
	switch op {
	case "==", "=", "-eq":
		return order == 0
	case "!=", "-ne":
		return order != 0
	case "<", "-lt":
		return order < 0
	case ">", "-gt":
		return order > 0
	case "<=", "-le":
		return order <= 0
	default:
		return order >= 0
	}
}

func power(base, exponent int64) int64 {
	if exponent < 0 {
		panic(mistake{errors.New("an exponent is negative")})
	}
	value := int64(1)
	for ; exponent > 0; base, exponent = base*base, exponent/2 {
		if exponent%2 == 1 {
			value *= base
		}
	}
	return value
}

// isPrefixStep tells ++name from two signs.
func (c *calculator) isPrefixStep() bool {
	ahead := *c
	return ahead.takeStep() != 0 && isName(ahead.peek())
}

func (c *calculator) unary() int64 {
	if c.depth >= maxDepth {
		panic(mistake{errors.New("an expression nests too deeply")})
	}
	defer set(&c.depth, c.depth+1)()
	switch token := c.peek(); {
	case c.isPrefixStep():
		change, target := c.takeStep(), c.target()
		return c.store(target, c.load(target)+change)
	case isName(token):
		target := c.target()
		value := c.load(target)
		if change := c.takeStep(); change != 0 {
			c.store(target, value+change)
		}
		return value
	case c.take("!"):
		return truth(c.unary() == 0)
	case c.take("~"):
		return ^c.unary()
	case c.take("-"):
		return -c.unary()
	case c.take("+"):
		return c.unary()
	case c.take("("):
		value := c.sequence()
		c.need(")")
		return value
	default:
		c.take(token)
		return integer(token)
	}
}

// integer reads 10, 010, 0x10 and 2#10.
func integer(token string) (value int64) {
	base, digits := 10, token
	if prefix, rest, found := strings.Cut(token, "#"); found {
		base, _ = strconv.Atoi(prefix)
		if digits = rest; base < 2 || base > 64 || prefix[0] == '0' {
			panic(mistake{errors.New("a number's base is not from 2 to 64")})
		}
	} else if strings.HasPrefix(strings.ToLower(token), "0x") {
		base, digits = 16, "0"+token[2:]
	} else if strings.HasPrefix(token, "0") {
		base = 8
	}
	if digits == "" || !isWordByte(token[0]) {
		panic(mistake{errSyntax})
	}
	if base <= 36 {
		digits = strings.ToLower(digits)
	}
	for _, char := range digits {
		digit := strings.IndexRune("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_"[:base], char)
		if digit < 0 {
			panic(mistake{fmt.Errorf("a number has a digit that base %d has not", base)})
		}
		value = value*int64(base) + int64(digit)
	}
	return value
}

// target reads name or name[subscript].
func (c *calculator) target() *assignment {
	a := &assignment{name: c.peek()}
	if c.rest = c.rest[len(a.name):]; !strings.HasPrefix(c.rest, "[") {
		return a
	}
	open := 0
	for i, char := range c.rest {
		if char == '[' {
			open++
		} else if char == ']' && open > 1 {
			open--
		} else if char == ']' {
			a.subscript, c.rest = new(c.rest[1:i]), c.rest[i+1:]
			if encoded, isKey := strings.CutPrefix(*a.subscript, keyMark); isKey {
				key, _ := hex.DecodeString(encoded)
				a.subscript = new(string(key))
			} else if *a.subscript == "" || strings.ContainsAny(*a.subscript, "$`'\"\\") {
				c.refuse(oddKeys)
			}
			return a
		}
	}
	panic(mistake{errSyntax})
}

// load settles a target's index, so that a store does not compute it again.
func (c *calculator) load(target *assignment) int64 {
	if c.skipping {
		return 0
	}
	v := c.get(target.name)
	if c.options.nounset && (v == nil || !v.isSet) {
		c.die("%s: unbound variable", target.name)
	}
	text, _ := v.first()
	if target.subscript != nil {
		if !v.isMap() {
			target.subscript = new(strconv.FormatInt(c.index(*target.subscript), 10))
		}
		text, _ = c.element(c.get(target.name), *target.subscript)
	}
	return (&calculator{shell: c.shell, rest: text}).whole()
}

func (c *calculator) store(target *assignment, value int64) int64 {
	if target.text = strconv.FormatInt(value, 10); !c.skipping {
		if err := c.assign(*target); err != nil {
			panic(mistake{err})
		}
	}
	return value
}
