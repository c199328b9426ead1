package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// maskValue stands for the paths that the + settings name.
const maskValue = "{mask}"

// planned is one request of a line, ready to send.
type planned struct {
	route   row.Route
	client  *service.Client
	name    resource.Name // the path, without a custom verb
	request rest.Request
	filler  *filler
}

// plan builds all of a line's requests, each once, before any is sent.
func (l *learned) plan(c *cli.Call, args []string) (plans []planned, err error) {
	lines, err := l.given(c, args)
	if err != nil {
		return nil, err
	}
	for _, given := range lines {
		p, err := l.planOne(c, given)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(plans, p.repeats) {
			plans = append(plans, p)
		}
	}
	return plans, nil
}

func (p planned) repeats(other planned) bool {
	return p.name == other.name && p.request.Body == other.request.Body && p.request.Query.Encode() == other.request.Query.Encode()
}

func (l *learned) planOne(c *cli.Call, given values) (p planned, err error) {
	if p.route, given, err = l.route(c, given); err != nil {
		return p, err
	}
	f := &filler{learned: l, call: c, values: given}
	path, verb := splitVerb(p.route.Path)
	p.filler, p.client, p.name = f, f.client(p.route), f.path(path)
	if id := p.name.ID(); l.Action != row.Lists && strings.HasSuffix(path, "}") && (id == "-" || id == "*") {
		return p, fmt.Errorf("%q stands for every resource, and this command takes one", id)
	}
	p.request = p.client.Request(p.route.Method, p.name)
	p.request.Verb, p.request.Deduplicated = verb, p.route.Deduplicated
	if l.Action != row.Change {
		p.request.Effect = rest.Reads
	}
	p.request = f.apply(p.request, l.settings(p.route, given))
	if p.request.Query.Has("requestId") { // the user's own
		p.request.Deduplicated, p.request.Effect = false, max(p.request.Effect, rest.ChangesRepeatably)
	}
	return p, f.err
}

// settings are the route's and then the given inputs'. Of several for one place the last stands, and an empty one clears it.
func (l *learned) settings(route row.Route, given values) (kept []row.Setting) {
	all := slices.Clone(route.Settings)
	for _, input := range l.Inputs {
		if v, has := given[input.Name]; has {
			all = append(all, input.Settings...)
			if i := slices.Index(words(input), v.text()); i >= 0 {
				all = append(all, input.Cases[i].Settings...)
			}
		}
	}
	for i, setting := range all {
		if setting.Value != "" && !slices.ContainsFunc(all[i+1:], func(later row.Setting) bool { return later.At == setting.At }) {
			kept = append(kept, setting)
		}
	}
	slices.SortStableFunc(kept, func(a, b row.Setting) int { return strings.Compare(a.At, b.At) }) // an object before its fields
	return kept
}

// filler puts a line's values into templates. It keeps its first error.
type filler struct {
	*learned
	call   *cli.Call
	values values
	err    error
}

func (f *filler) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *filler) value(name string) value {
	v, has := f.values[name]
	if !has && name == projectVariable {
		project, err := f.call.Project(f.call)
		f.fail(err)
		return single(project)
	}
	if !has {
		f.fail(cli.Usagef("%s is required", spell("", name)))
	}
	return v
}

// expand fills a template in one pass, so that a user's braces stay text.
func expand(template string, fill func(name string) string) string {
	var out strings.Builder
	for {
		before, rest, opens := strings.Cut(template, "{")
		if out.WriteString(before); !opens {
			return out.String()
		}
		var name string
		name, template, _ = strings.Cut(rest, "}")
		out.WriteString(fill(name))
	}
}

// id is a value that must name one thing.
func (f *filler) id(name string) string {
	id := f.value(name).text()
	if input := f.Input(name); input != nil && input.Never != "" && id == input.Never {
		f.fail(cli.Unsupportedf("%q does not take %s=%s in gcops; `gcops api` can send the request", f.Command, spell("", name), id))
	}
	if !resource.IsID(id) {
		f.fail(fmt.Errorf("%q cannot be %s; check for an unset variable", id, spell("", name)))
	}
	return id
}

func (f *filler) path(template string) resource.Name {
	segments := strings.Split(template, "/")
	for i, segment := range segments {
		segments[i] = expand(segment, f.id)
	}
	return resource.Join(segments...)
}

func (f *filler) client(route row.Route) *service.Client {
	api, region := f.service(), ""
	api.RegionalHost = expand(route.Host, func(name string) string { region = f.id(name); return "%s" })
	if fixed, found := strings.CutSuffix(route.Host, "-"+api.Host); found && region == "" {
		region, api.RegionalHost = fixed, "%s-"+api.Host
	}
	return f.call.Client(&api).In(region)
}

func (f *filler) apply(request rest.Request, settings []row.Setting) rest.Request {
	var (
		body resource.Resource
		mask []string
	)
	for _, setting := range settings { // the + settings sort first
		at, json := setting.At[1:], resource.Resource("")
		switch {
		case setting.At[0] == '+':
			mask = append(mask, at)
			continue
		case setting.Value == maskValue:
			if json = resource.String(strings.Join(mask, ",")); len(mask) == 0 && request.Method == http.MethodPatch {
				f.fail(errors.New("no flag says what to change, and a request that names no field would replace them all"))
			}
		default:
			json = f.json(setting.Value)
		}
		switch {
		case setting.At[0] == '?':
			request = request.With(at, texts(json)...)
		case at == "":
			body = json
		default:
			body = cmp.Or(body, resource.Empty).With(at, json)
		}
	}
	if body != "" {
		request.Body = body
	}
	return request
}

func texts(json resource.Resource) (all []string) {
	for _, item := range gjson.Parse(string(json)).Array() {
		all = append(all, item.String())
	}
	return all
}

// json fills a Setting's value.
func (f *filler) json(template string) resource.Resource {
	switch parsed := gjson.Parse(template); {
	case template != "{}" && template[0] == '{':
		return f.value(strings.Trim(template, "{}")).json
	case parsed.Type == gjson.String:
		return resource.String(f.text(parsed.Str, f.value))
	case parsed.IsArray():
		var items []resource.Resource
		for _, item := range parsed.Array() {
			items = append(items, f.items(item)...)
		}
		return resource.List(items...)
	default:
		return resource.Resource(template)
	}
}

// items repeats a list's template for each value of the list input that it names.
func (f *filler) items(template gjson.Result) (items []resource.Resource) {
	i := slices.IndexFunc(f.Inputs, func(input row.Input) bool {
		return input.Kind == row.Texts && strings.Contains(template.Str, "{"+input.Name+"}")
	})
	if i < 0 {
		return []resource.Resource{f.json(template.Raw)}
	}
	for _, item := range f.value(f.Inputs[i].Name).items {
		items = append(items, resource.String(f.text(template.Str, func(name string) value {
			if name == f.Inputs[i].Name {
				return single(item)
			}
			return f.value(name)
		})))
	}
	return items
}

// text fills a string. Where that is a resource's name, an input may bring the whole of it, or must be one id.
func (f *filler) text(template string, valueOf func(string) value) string {
	form := template
	if strings.HasPrefix(template, "https://") || strings.HasPrefix(template, "//") {
		form = template[strings.Index(template, "/projects/")+1:]
	}
	for _, name := range slices.Backward(resource.Template(form).Variables()) {
		text, input := valueOf(name).text(), f.Input(name)
		if !strings.Contains(form, "/{"+name+"}") || resource.IsID(text) {
			continue
		}
		if input == nil || !input.Names || !resource.IsURL(text) {
			f.fail(cli.Unsupportedf("%s takes only an id here, and %q is none", spell("", name), text))
			break
		}
		through := resource.Template(form).Through(name)
		whole, err := through.Parse(text)
		f.fail(err)
		return template[:len(template)-len(form)] + string(whole) + f.text(form[len(through):], valueOf)
	}
	return expand(template, func(name string) string { return valueOf(name).text() })
}
