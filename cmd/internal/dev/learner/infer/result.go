package infer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/service/schema"
)

// learnResult finds the command's shape: its API, whether it asks and waits, and what it prints.
func (s *study) learnResult() (err error) {
	p := s.run(s.anchor.given, "--format=json")
	if p.err != nil {
		return p.err
	}
	if p.outcome.Display.OwnCode {
		return errors.New("it prints with code of its own")
	}
	r := s.row
	r.API, r.Format, r.Flatten, r.Waits = apiOf(p), tidy(p.outcome.Display.Format), p.outcome.Display.Flatten, polls(p.outcome)
	r.List.Keep = p.outcome.Display.Filter
	if r.Asks, err = promptOf(p.outcome); err != nil {
		return err
	}
	if r.Action.IsPolicy() {
		return s.learnPolicy(p)
	}
	if r.Action = row.Change; p.request.method == "GET" || p.method.Verb() == "testIamPermissions" {
		r.Action = row.Read
	}
	if _, found := s.itemsField(p); found && r.Action == row.Read {
		if r.Action, r.Prints = row.Lists, row.Answer; r.Format == "" {
			r.Unasked = s.unasked(r.Format)
		}
		return nil
	}
	if r.Prints, r.Listed, err = s.printed(p); err != nil {
		return err
	}
	if r.Action == row.Read && r.Prints == row.Nothing {
		return errors.New("it prints nothing of what it reads")
	}
	if r.Action == row.Change && !r.Waits && p.method.Response.IsOperation() {
		r.Unasked = s.unasked(r.Format)
	}
	s.learnAsync()
	return nil
}

// unasked is the format of a line without --format, if the command then picks another than its default. That is
// usual for a list with no table and for an operation that is not waited for.
func (s *study) unasked(usual string, flags ...string) string {
	shown := s.run(s.anchor.given, flags...).outcome.Display
	if format := tidy(cmp.Or(shown.Chosen, shown.Format)); format != usual {
		return cmp.Or(format, "default")
	}
	return ""
}

func apiOf(p probe) row.API {
	document := p.method.Document
	api := row.API{Name: document.Name, Host: document.Name, Path: p.request.base}
	var overrides []string
	for _, property := range p.outcome.Properties {
		if name, found := strings.CutPrefix(property, "api_endpoint_overrides/"); found {
			overrides = append(overrides, name)
		}
	}
	if i := slices.IndexFunc(overrides, func(name string) bool { return strings.HasPrefix(api.Host, name) }); i >= 0 && !slices.Contains(overrides, api.Name) {
		api.Name = overrides[i]
	}
	if response := p.method.Response; response.IsOperation() && !response.Has("done") && p.request.method != "GET" {
		api.Operations = cmp.Or(map[string]string{"compute": "compute", "container": "gke"}[document.Name], "sql")
	}
	return api
}

// tidy takes the layout out of a format. Verification shows whether that changed its meaning.
func tidy(format string) string {
	switch strings.TrimSpace(format) {
	case "default": // as a row says it
		return ""
	case "":
		return "none"
	}
	var text strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(format), "\n") {
		line = strings.TrimSpace(line)
		if i > 0 && line != "" && !strings.ContainsAny(text.String()[text.Len()-1:], "(,") && !strings.ContainsAny(line[:1], "):") {
			text.WriteString(" ")
		}
		text.WriteString(line)
	}
	return text.String()
}

func polls(outcome trial.Outcome) bool {
	return slices.ContainsFunc(outcome.Requests, func(r trial.Request) bool { return strings.Contains(r.URL, stub.OperationPrefix) })
}

func promptOf(outcome trial.Outcome) (row.Prompt, error) {
	switch prompts := outcome.Prompts; {
	case len(prompts) == 0:
		return "", nil
	case len(prompts) > 1 || !prompts[0].Default:
		return "", errors.New("it asks more than once, or takes no answer for no")
	case prompts[0].NeedsTerminal:
		return row.Refuses, nil
	}
	return row.GoesAhead, nil
}

func (s *study) learnAsync() {
	flag, waitsByDefault := "--async", s.row.Waits
	if !waitsByDefault {
		flag = "--no-async"
	}
	if !s.hasFlag("async") || !s.anchor.method.Response.IsOperation() {
		return
	}
	other := s.run(s.anchor.given, "--format=json", flag)
	if other.err != nil || polls(other.outcome) == waitsByDefault || !maps.Equal(other.request.values, s.anchor.request.values) {
		s.leaveOut("async", "it does not decide the waiting")
		return
	}
	prints, listed, err := s.printed(other)
	if err != nil {
		s.leaveOut("async", err.Error())
		return
	}
	r, format := s.row, tidy(other.outcome.Display.Format)
	if waitsByDefault {
		r.Async = &row.Async{Prints: prints, Listed: listed, Format: format}
		return
	}
	r.Async = &row.Async{Prints: r.Prints, Listed: r.Listed, Format: r.Format, Unasked: r.Unasked, Default: true}
	r.Waits, r.Prints, r.Listed, r.Format, r.Unasked = true, prints, listed, format, s.unasked(format, flag)
}

// answers asks the stub again for what it told gcloud.
func (s *study) answers(p probe) (answers []gjson.Result) {
	server := stub.New(s.library, p.line.Answers)
	for _, request := range p.outcome.Requests {
		_, body, _ := server.Answer(request) // it answered before
		answers = append(answers, gjson.ParseBytes(body))
	}
	return answers
}

// printed finds which of the answers gcloud printed as JSON.
func (s *study) printed(p probe) (result row.Result, listed bool, err error) {
	shown := gjson.Parse(p.outcome.Stdout)
	if listed = shown.IsArray(); strings.TrimSpace(p.outcome.Stdout) == "" || listed && len(shown.Array()) == 0 {
		return row.Nothing, listed, nil
	} else if listed {
		shown = shown.Get("0")
	}
	answers := s.answers(p)
	candidates := map[row.Result]gjson.Result{row.Answer: answers[0]}
	for i, request := range p.outcome.Requests[1:] {
		if answer := answers[i+1]; strings.Contains(request.URL, stub.OperationPrefix) {
			candidates[row.Finished], candidates[row.Response] = answer, answer.Get("response")
			candidates[row.Made] = gjson.Parse(string(resource.Resource(cmp.Or(answer.Get("response").Raw, "{}")).Without(resource.Key("@type"))))
		} else {
			candidates[row.Reread] = answer
		}
	}
	for _, result := range []row.Result{row.Answer, row.Finished, row.Reread, row.Response, row.Made} {
		if candidate, found := candidates[result]; found && alike(shown, candidate) {
			return result, listed, nil
		}
	}
	return row.Nothing, false, errors.New("what it prints is none of the answers")
}

// alike compares JSON but for the order of fields, the spelling of numbers and the alphabet of base64.
func alike(a, b gjson.Result) bool {
	switch {
	case a.IsObject() && b.IsObject():
		return maps.EqualFunc(a.Map(), b.Map(), alike)
	case a.IsArray() && b.IsArray():
		return slices.EqualFunc(a.Array(), b.Array(), alike)
	case a.Type == gjson.Number && b.Type == gjson.Number:
		return a.Num == b.Num
	}
	urlSafe := strings.NewReplacer("+", "-", "/", "_")
	return b.Exists() && urlSafe.Replace(a.String()) == urlSafe.Replace(b.String())
}

// itemsField is the field of a page whose items gcloud printed. In one of Compute's aggregated lists, each scope has it.
func (s *study) itemsField(p probe) (field string, found bool) {
	shown := gjson.Parse(p.outcome.Stdout)
	if !shown.IsArray() || !shown.Get("0").IsObject() {
		return "", false
	}
	pages := []gjson.Result{s.answers(p)[0]}
	if scopes := pages[0].Get("items"); scopes.IsObject() {
		pages = slices.Collect(maps.Values(scopes.Map()))
	}
	for _, page := range pages {
		for name, items := range page.ForEach {
			if items.IsArray() && slices.ContainsFunc(shown.Array(), func(item gjson.Result) bool { return alike(item, items.Get("0")) }) {
				return name.Str, true
			}
		}
	}
	return "", false
}

// describeResult notes where a route's answer holds what is printed, and its type.
func (s *study) describeResult(route *row.Route, p probe) error {
	printed, document := p.method.Response, p.method.Document
	if get := p.method.Sibling("get"); get != nil && s.row.Waits && s.row.Prints != row.Answer && s.row.Prints != row.Finished {
		printed = get.Response
	}
	if s.row.Action == row.Lists {
		var found bool
		if route.Items, found = s.itemsField(s.run(p.given, "--format=json")); !found {
			return errors.New("what it prints are not the items of its pages")
		}
		if scopes := document.Field(printed, "items"); scopes != nil && scopes.AdditionalProperties != nil {
			printed = document.Resolve(scopes.AdditionalProperties)
		}
		printed = document.Resolve(document.Field(printed, route.Items).Items)
	}
	if printed != nil && !s.row.Action.IsPolicy() {
		route.Type = printed.ID
		facts := schema.Load(s.row.API.Host + "." + document.Version).Fields(printed.ID)
		if s.row.Prints != row.Nothing && len(facts) == 0 && document.HasFloatsOrBytes(printed) {
			return fmt.Errorf("gcops does not know which fields of %s are floats or bytes", printed.ID)
		} else if len(facts) == 0 {
			route.Type = ""
		}
	}
	if s.row.Action.IsPolicy() {
		if !strings.HasSuffix(route.Path, "etIamPolicy") {
			return fmt.Errorf("%s is not where a policy is", route.Path)
		}
		route.Method, route.Path, route.Deduplicated = "", withoutPolicyVerb(route.Path, s.row.Action), false
	}
	return nil
}

func (s *study) learnPolicy(p probe) error {
	get := p.method.Sibling("getIamPolicy")
	switch {
	case get == nil:
		return errors.New("the resource has no getIamPolicy")
	case strings.HasSuffix(get.FlatPath, "/getIamPolicy"):
		s.row.Policy.Dialect = "compute"
	case get.HTTPMethod == "GET":
		s.row.Policy.Dialect = "queried"
	case get.Request == nil:
		s.row.Policy.Dialect = "posted-queried"
	default:
		s.row.Policy.Dialect = "posted"
	}
	last := p.outcome.Requests[len(p.outcome.Requests)-1]
	s.row.Policy.Mask, s.row.Prints = gjson.Get(last.Body, "updateMask").Str, row.Answer
	if shown := gjson.Parse(p.outcome.Stdout); !shown.IsObject() {
		s.row.Prints, s.row.Listed = row.Nothing, shown.IsArray()
	}
	return nil
}

func withoutPolicyVerb(path string, action row.Action) string {
	if action.IsPolicy() {
		return path[:max(0, len(path)-len(":getIamPolicy"))]
	}
	return path
}
