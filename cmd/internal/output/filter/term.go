package filter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/keypath"
	"github.com/gcops/gcops/cmd/internal/output/regex"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

type operator string

const (
	has            operator = ":"
	equal          operator = "="
	notEqual       operator = "!="
	less           operator = "<"
	lessOrEqual    operator = "<="
	greater        operator = ">"
	greaterOrEqual operator = ">="
	matches        operator = "~"
	notMatches     operator = "!~"

	operatorCharacters = ":=!<>~"
)

func (op operator) matchesWords() bool { return op == has || op == equal || op == notEqual }

func (op operator) accepts(order int) bool {
	return order < 0 && op[0] == '<' || order > 0 && op[0] == '>' || order == 0 && len(op) == 2
}

// mode is what a term takes its key to hold. The first value that is not empty decides.
type mode uint8

const (
	undecided mode = iota
	plain
	dated
)

type operand struct {
	text    string
	number  value.Value // null unless the text is a number, true or false
	boolean bool
	word    word
	moment  calendar.Moment // set once the term is dated
}

// term is one comparison: a key, an operator, and one operand or a list of them.
type term struct {
	key      keypath.Key
	chain    *keypath.Chain
	op       operator
	operands []operand
	pattern  *regex.Pattern
	clock    calendar.Clock

	isLocation           bool // the last segment of the URL counts too
	anyNumeric, anyPlain bool // some operand is a number; some is a word or a boolean

	mode    mode
	present bool
	reading *reading
}

func newTerm(key keypath.Key, chain *keypath.Chain, op operator, texts []string, scope *keypath.Scope) (t *term, err error) {
	t = &term{key: key, chain: chain, op: op, clock: scope.Clock}
	t.isLocation = len(key) == 1 && (key[0].Name == "zone" || key[0].Name == "region")
	for _, text := range texts {
		o := operand{text: text}
		if truth := slices.Index([]string{"false", "true"}, strings.ToLower(text)); truth >= 0 {
			o.number, o.boolean = value.Integer(truth), true
		} else if number, ok := value.Text(text).Number(); ok {
			o.number = number
		}
		if op.matchesWords() {
			o.word, err = parseWord(text, op == has)
		} else if op == matches || op == notMatches {
			t.pattern, err = scope.Patterns.Compile(text, "")
		}
		if err != nil {
			break
		}
		t.anyNumeric = t.anyNumeric || !o.number.IsNull()
		t.anyPlain = t.anyPlain || o.number.IsNull() || o.boolean
		t.operands = append(t.operands, o)
	}
	return t, err
}

// holds reports whether the comparison is true of the key's value, or of any item in it.
func (t *term) holds(row value.Value) (bool, error) {
	found := t.key.Get(row)
	v, err := t.chain.Apply(found, value.Value{})
	if err != nil {
		return false, err
	}
	if v.Kind() != value.List || !v.Truthy() {
		if err := t.decide(v); err != nil {
			return false, err
		}
		return t.weigh(v, v.IsNull() || found.IsNull() && v.Kind() == value.String && !v.Truthy())
	}
	if t.mode == undecided {
		for item := range v.Items {
			if err := t.decide(item); err != nil {
				return false, err
			}
		}
	}
	for item := range v.Items {
		if holds, err := t.weigh(item, item.IsNull()); holds || err != nil {
			return holds, err
		}
	}
	return false, nil
}

// weigh is holdsFor under the filter's reading of a missing value. Whoever writes null or "" asks for just those.
func (t *term) weigh(v value.Value, missing bool) (bool, error) {
	holds, err := t.holdsFor(v)
	if !holds || !missing || t.op == notEqual || t.pattern != nil ||
		slices.ContainsFunc(t.operands, func(o operand) bool { return o.text == "" || strings.EqualFold(o.text, "null") }) {
		return holds, err
	}
	t.reading.doubted = true
	return !t.reading.careful, err
}

func (t *term) decide(v value.Value) error {
	if t.mode != undecided || !v.Truthy() {
		return nil
	}
	t.mode = plain
	if t.chain != nil || !startsWithTimestamp(v.Text()) || t.op == has && len(t.operands) == 1 && t.operands[0].text == "*" {
		return nil
	}
	for i, o := range t.operands {
		if o.text == "" {
			continue
		}
		t.mode = dated
		var ok bool
		if t.operands[i].moment, ok = t.clock.ParseLocal(o.text); !ok {
			return fmt.Errorf("%s holds times, and %q is not one; write a date such as 2024-01-31T12:00:00Z or a duration such as -P1D or -PT2H", t.key, o.text)
		}
	}
	return nil
}

func startsWithTimestamp(text string) bool {
	const shape = "0000-00-00T00:00:00"
	if len(text) < len(shape) {
		return false
	}
	for i := range len(shape) {
		c := text[i]
		if c != shape[i] && (shape[i] != '0' || c < '0' || c > '9') && (shape[i] != 'T' || c != ' ') {
			return false
		}
	}
	return true
}

func (t *term) holdsFor(v value.Value) (bool, error) {
	switch {
	case t.mode == dated:
		return t.holdsForTime(v)
	case t.pattern != nil && !v.IsScalar():
		return false, nil
	case t.pattern != nil:
		return t.search(comparedText(v))
	}
	if t.anyNumeric {
		// Text that spells a number is compared as that number, and as text only with words.
		if number, ok := v.Number(); ok {
			if holds := t.compare(number, t.operands[0].number); holds || !t.anyPlain {
				return holds, nil
			}
		}
	}
	if t.op.matchesWords() {
		return t.compare(v, value.Value{}), nil
	}
	return v.IsScalar() && t.op.accepts(strings.Compare(comparedText(v), t.operands[0].text)), nil
}

func comparedText(v value.Value) string {
	if v.IsNull() {
		return ""
	}
	return v.String()
}

// compare matches v against the words, or else orders it against number.
func (t *term) compare(v, number value.Value) bool {
	if t.op.matchesWords() {
		return t.matchesAnyPart(v) != (t.op == notEqual)
	}
	order, ordered := value.Compare(v, number)
	return ordered && t.op.accepts(order)
}

func (t *term) search(text string) (bool, error) {
	found, err := t.pattern.Search(text)
	return found == (t.op == matches), err
}

func (t *term) holdsForTime(v value.Value) (bool, error) {
	if !v.Truthy() {
		return false, nil
	}
	moment, ok := t.clock.ParseLocal(v.Text())
	switch {
	case !ok:
		return false, fmt.Errorf("%s holds both times and other values, such as %.40s", t.key, v.Repr())
	case t.pattern != nil:
		return t.search(moment.Repr())
	case t.op.matchesWords():
		same := slices.ContainsFunc(t.operands, func(o operand) bool { return moment.Equal(o.moment.Time) })
		return (same || t.matchesScalar(value.Text(moment.Repr()))) != (t.op == notEqual), nil
	}
	return t.op.accepts(moment.Compare(t.operands[0].moment.Time)), nil
}

// matchesAnyPart looks one level into a list or map, where a map's names count as well.
func (t *term) matchesAnyPart(v value.Value) bool {
	for item := range v.Items {
		if t.matchesScalar(item) {
			return true
		}
	}
	for name, member := range v.Members {
		if t.matchesScalar(value.Text(name)) || t.matchesScalar(member) {
			return true
		}
	}
	return v.IsScalar() && t.matchesScalar(v)
}

func (t *term) matchesScalar(v value.Value) bool {
	raw := v.String()
	text := "null"
	switch {
	case v.IsNumber():
		text = foldCase(strings.TrimSuffix(raw, ".0"))
	case !v.IsNull():
		text = normalize(withoutTags(raw))
	}
	lastSegment := text
	if t.isLocation {
		lastSegment = text[strings.LastIndexByte(text, '/')+1:]
	}
	for i := range t.operands {
		o := &t.operands[i]
		switch {
		case v.IsNumber():
			if order, ordered := value.Compare(v, o.number); ordered && order == 0 {
				return true
			}
		case v.Kind() == value.String && raw == o.text, v.IsNull() && o.text == "":
			return true
		case v.IsNull() && o.word.shape == anything:
			continue
		}
		if o.word.matches(text) || t.isLocation && o.word.matches(lastSegment) {
			return true
		}
	}
	return false
}
