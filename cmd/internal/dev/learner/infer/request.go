package infer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/ops/resource"
)

// request is one that was seen, with {input} wherever an input's value stood.
type request struct {
	method, host, base, path string
	values                   values
}

// values are the leaves of a query and a body, by row.Setting's At.
type values map[string]string

func (v values) settings() (settings []row.Setting) {
	for _, at := range slices.Sorted(maps.Keys(v)) {
		settings = append(settings, row.Setting{At: at, Value: v[at]})
	}
	return settings
}

// beyond is what v has and other lacks, or has otherwise.
func (v values) beyond(other values) values {
	rest := maps.Clone(v)
	maps.DeleteFunc(rest, func(at, value string) bool {
		theirs, found := other[at]
		return found && theirs == value
	})
	return rest
}

func (r request) sameTarget(other request) bool {
	return r.method == other.method && r.host == other.host && r.path == other.path
}

func (r request) targetHas(name string) bool { return strings.Contains(r.host+r.path, "{"+name+"}") }

var (
	unsteady  = regexp.MustCompile(`\d{4}-\d\d-\d\dT|[0-9a-f]{8}-[0-9a-f]{4}-|[0-9a-f]{32}|\b1\d{9}`)
	plainKey  = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	errOddKey = errors.New("a value becomes a key, or is not a plain field")
)

// reader takes the values of one line out of its request.
type reader struct {
	study  *study
	given  given
	marks  *strings.Replacer
	values values
	err    error
}

func (s *study) generalise(p probe) (request, error) {
	sent := p.outcome.Requests[0]
	address := sent.Address()
	r := reader{study: s, given: p.given, marks: s.marks(p.given), values: values{}}
	version := "/" + p.method.Document.Version + "/"
	base, path, _ := strings.Cut(address.Path, version)
	made := request{
		method: sent.Method, host: r.marks.Replace(strings.TrimSuffix(address.Host, ".googleapis.com")),
		base: strings.Trim(base+version, "/"), path: r.marks.Replace(path), values: r.values,
	}
	if strings.Contains(sent.URL+sent.Body, "/None") {
		return made, errors.New("gcloud writes None for a part of a name that it was not given")
	}
	if s.row.Action.IsPolicy() {
		return made, nil // the engine's own shape makes the query and the body
	}
	for name, texts := range address.Query() {
		switch {
		case name == "alt" && texts[0] == "json", name == "requestId" && unsteady.MatchString(texts[0]):
		case len(texts) == 1:
			r.read("?"+name, gjson.Parse(string(resource.String(texts[0]))))
		default:
			r.read("?"+name, gjson.Parse(string(resource.Strings(texts...))))
		}
	}
	if sent.Body != "" {
		r.values["."] = "{}"
		r.read("", gjson.Parse(sent.Body))
	}
	for _, value := range p.given {
		if region, isZone := strings.CutSuffix(value.Text, "-b"); isZone && strings.Contains(fmt.Sprint(made), region) {
			return made, errors.New("gcloud works out a region from the zone")
		}
	}
	return made, r.err
}

// marks replaces each text that was given with its input's name. A longer one goes first, since a zone holds a region.
func (s *study) marks(set given) *strings.Replacer {
	pairs := [][2]string{{trial.Project, "project"}}
	for _, name := range set.names() {
		if input := s.input(name); input == nil || slices.Contains([]row.Kind{row.Text, row.Texts, row.File}, input.Kind) {
			for _, mark := range set[name].Marks {
				pairs = append(pairs, [2]string{mark, name})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var flat []string
	for _, pair := range pairs {
		flat = append(flat, pair[0], "{"+pair[1]+"}")
	}
	return strings.NewReplacer(flat...)
}

// isMask tells the fields in which the APIs take a list of the paths to change.
func isMask(at string) bool {
	return slices.Contains([]string{"updateMask", "fieldMask", "update_mask"}, strings.TrimLeft(at, "?."))
}

func (r *reader) read(at string, value gjson.Result) {
	switch {
	case isMask(at) && value.Type == gjson.String:
		r.values[at] = "{mask}"
		for path := range strings.FieldsFuncSeq(value.Str, func(c rune) bool { return c == ',' }) {
			r.values["+"+path] = "true"
		}
	case at == ".requestId" && unsteady.MatchString(value.Str):
		r.err = errors.New("its body holds a new id each time")
	case value.IsObject():
		r.readObject(at, value)
	case value.IsArray() && value.Get("0").IsObject():
		for i, item := range value.Array() {
			r.read(at+"."+strconv.Itoa(i), item)
		}
	case value.IsArray():
		var items []string
		for _, item := range value.Array() {
			items = append(items, r.scalar(item))
		}
		r.values[at] = "[" + strings.Join(slices.Compact(items), ",") + "]"
	default:
		r.values[at] = r.scalar(value)
	}
}

func (r *reader) readObject(at string, object gjson.Result) {
	fields := object.Map()
	if len(fields) == 0 && at != "" {
		r.values[at] = "{}"
	}
	for _, name := range r.given.names() {
		if marks := r.given[name].Marks; len(marks) == 4 && len(fields) == 2 && fields[marks[0]].Str == marks[1] && fields[marks[2]].Str == marks[3] {
			r.values[at] = "{" + name + "}"
			return
		}
	}
	for key, field := range fields {
		if !plainKey.MatchString(key) || r.marks.Replace(key) != key {
			r.err = errOddKey
		}
		r.read(at+"."+key, field)
	}
}

func (r *reader) scalar(value gjson.Result) string {
	for _, name := range r.given.names() {
		input, marks := r.study.input(name), r.given[name].Marks
		if input == nil || !slices.Contains([]row.Kind{row.Number, row.Decimal, row.Duration, row.Size}, input.Kind) {
			continue
		}
		if number, _ := strconv.ParseFloat(marks[0], 64); value.Type == gjson.Number && value.Num == number {
			return "{" + name + "}"
		}
		if unit, found := strings.CutPrefix(value.Str, marks[0]); found && (unit == "" || unit == "s") {
			return `"{` + name + `}` + unit + `"`
		}
	}
	if value.Type != gjson.String {
		return value.Raw
	}
	text := r.marks.Replace(value.Str)
	if strings.ContainsAny(value.Str, "{}") || unsteady.MatchString(text) {
		r.err = errors.New("it sends a time, an id or a template of its own")
	}
	for _, name := range r.given.names() { // a list in one text has commas
		text = strings.ReplaceAll(text, "{"+name+"},{"+name+"}", "{"+name+"}")
	}
	return string(resource.String(text))
}
