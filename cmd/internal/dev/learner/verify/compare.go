package verify

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
	"github.com/gcops/gcops/ops/resource"
)

// Compare says how gcops's outcome of a line differs from gcloud's. It allows only what docs/catalog.md lists.
func Compare(r *row.Row, line trial.Line, reference, ours trial.Outcome) error {
	if ours.Exit != reference.Exit {
		return fmt.Errorf("gcops exits %d and gcloud %d: %s", ours.Exit, reference.Exit, strings.Join(strings.Fields(ours.Stderr), " "))
	}
	want, got := Essence(r, line, reference.Requests), Essence(r, line, ours.Requests)
	if !slices.Equal(want, got) {
		want, got = firstDifference(want, got)
		return fmt.Errorf("gcloud sends %q and gcops %q", want, got)
	}
	if ours.Stdout != reference.Stdout {
		want, got = firstDifference(strings.SplitAfter(reference.Stdout, "\n"), strings.SplitAfter(ours.Stdout, "\n"))
		return fmt.Errorf("gcloud prints %q and gcops %q", want, got)
	}
	return nil
}

func firstDifference(a, b []string) (fromA, fromB []string) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	return a[:min(len(a), 1)], b[:min(len(b), 1)]
}

// Essence is what must be the same in the two programs' requests. gcops works on several resources at once, so the
// order is not. A read that follows an operation is left to stdout to show.
func Essence(r *row.Row, line trial.Line, requests []trial.Request) (essence []string) {
	gives := func(flag string) bool {
		return slices.ContainsFunc(line.Args, func(arg string) bool { return strings.HasPrefix(arg, "--"+flag+"=") })
	}
	for _, request := range trial.WithoutPeek(requests) {
		address := request.Address()
		query, polls := address.Query(), strings.Contains(address.Path, stub.OperationPrefix)
		if gives("limit") && query.Has("pageToken") || r.Waits && request.Method == "GET" && !polls {
			continue
		}
		if polls {
			request.Method, address.Path = "POLL", strings.TrimSuffix(address.Path, "/wait")
			address.Path = strings.Replace(address.Path, "/v1beta1/", "/v1/", 1) // gcloud may poll a preview of the API that it called
		}
		for name, values := range query {
			switch {
			case slices.Contains([]string{"alt", "prettyPrint"}, name),
				name == "requestId" && uuid.Validate(values[0]) == nil,
				r.Action.IsPolicy() && strings.HasSuffix(name, "equestedPolicyVersion"),
				name == "filter" && gives("filter") && r.List.Filter == row.Here && len(r.List.Scopes) == 0,
				name == "orderBy" && gives("sort-by"),
				slices.Contains([]string{"pageSize", "maxResults"}, name) && (gives("limit") || query.Has("pageToken") || len(r.List.Scopes) > 0),
				name == "fields" && len(r.List.Scopes) > 0:
				delete(query, name)
			case name == "updateMask" || name == "fieldMask":
				values[0] = sortedList(values[0])
			case values[0] == "True" || values[0] == "False": // Python's spelling
				values[0] = strings.ToLower(values[0])
			}
		}
		path, _ := url.QueryUnescape(strings.NewReplacer("%2F", "%252F", "+", "%2B").Replace(address.EscapedPath()))
		essence = append(essence, strings.TrimSpace(fmt.Sprintf("%s %s%s?%s %s", request.Method, address.Host, path, query.Encode(), plainBody(r, request))))
	}
	slices.Sort(essence)
	return slices.CompactFunc(essence, func(a, b string) bool { return a == b && strings.HasPrefix(a, "POLL") })
}

func sortedList(text string) string {
	return strings.Join(slices.Compact(slices.Sorted(strings.SplitSeq(text, ","))), ",")
}

// plainBody has its fields in order. gcops always reads and writes version 3 of a policy.
func plainBody(r *row.Row, request trial.Request) string {
	body := resource.Resource(request.Body)
	if body == "" || r.Action.IsPolicy() && strings.HasSuffix(request.Address().Path, "getIamPolicy") {
		return ""
	}
	if r.Action.IsPolicy() {
		body = body.Without("policy.version").WithText("policy.etag", strings.NewReplacer("+", "-", "/", "_").Replace(body.Text("policy.etag")))
	}
	if r.Action == row.AddBinding || r.Action == row.RemoveBinding {
		body = body.Without("updateMask") // without one, a server writes the bindings and the etag
	}
	for _, field := range []string{"updateMask", "fieldMask"} {
		if mask := body.Text(field); mask != "" {
			body = body.WithText(field, sortedList(mask))
		}
	}
	var parsed any
	if json.Unmarshal([]byte(body), &parsed) != nil {
		return request.Body
	}
	sorted, _ := json.Marshal(parsed) // it was JSON a moment ago
	return string(sorted)
}

// Observe runs a line under gcloud. Some of its lists stop after the first page, which gcops does not copy, so
// the line that comes back may have answers of one page. A line on which gcloud takes a whole name for an id has
// failed, though the stub answers it: no resource has such an id.
func Observe(gcloud Runner, r *row.Row, line trial.Line) (trial.Line, trial.Outcome) {
	outcome := gcloud(line)
	if sent := outcome.Requests; len(sent) > 0 && (strings.Contains(sent[0].Address().Path, "/https:") || strings.Contains(sent[0].Address().EscapedPath(), "%2F")) {
		outcome.Exit = 1
	}
	paged := slices.ContainsFunc(outcome.Requests, func(request trial.Request) bool { return request.Address().Query().Has("pageToken") })
	if r.Action != row.Lists || paged || outcome.Exit != 0 || slices.Contains(line.Args, limitFlag) {
		return line, outcome
	}
	line.Answers.OnePage = true
	return line, gcloud(line)
}
