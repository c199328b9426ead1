package infer

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
)

// learnListing finds what becomes of the flags that every list has.
func (s *study) learnListing() error {
	if s.row.Action != row.Lists {
		return nil
	}
	s.learnPageSize()
	s.learnFilter()
	s.learnURI()
	for flag, learned := range map[string]bool{"filter": s.row.List.Filter != "", "uri": s.row.List.URI != ""} {
		if !learned {
			s.row.Refused = append(s.row.Refused, flag)
		}
	}
	slices.Sort(s.row.Refused)
	return nil
}

// added is what a flag changes in the anchor's request.
func (s *study) added(flag string) (values, probe) {
	p := s.run(s.anchor.given, "--format=none", flag)
	return p.request.values.beyond(s.anchor.request.values), p
}

func (s *study) learnPageSize() {
	found, _ := s.added("--page-size=77")
	for at, value := range found {
		if value == `"77"` {
			s.row.List.PageSize = at[1:]
		}
	}
}

// learnFilter uses an expression that no rewriting leaves as it is. Where gcloud rewrites one for the server,
// the language is gcloud's own, and filtering here selects the same.
func (s *study) learnFilter() {
	const expression = "name:probe  AND  name!=other"
	found, p := s.added("--filter=" + expression)
	verbatim := len(found) == 1 && found["?filter"] == `"`+expression+`"`
	switch kept := strings.Contains(p.outcome.Display.Filter, "name:probe"); {
	case p.err != nil:
		s.leaveOut("filter", p.err.Error())
	case kept && strings.Trim(p.outcome.Display.Filter, "() ") != expression, s.anchor.request.values["?filter"] != "" && found["?filter"] != "" && !verbatim:
		s.leaveOut("filter", "gcloud adds terms of its own")
	case verbatim && kept:
		s.row.List.Filter = row.Both
	case verbatim:
		s.row.List.Filter = row.Server
	case kept:
		s.row.List.Filter = row.Here
	default:
		s.leaveOut("filter", "only the server applies it, in other words")
	}
}

func (s *study) learnURI() {
	if !s.hasFlag("uri") {
		return
	}
	first := gjson.Parse(s.run(s.anchor.given, "--format=json").outcome.Stdout).Get("0")
	link, _, _ := strings.Cut(s.run(s.anchor.given, "--uri").outcome.Stdout, "\n")
	switch before, endsInName := strings.CutSuffix(link, first.Get("name").Str); {
	case link != "" && link == first.Get("selfLink").Str:
		s.row.List.URI = row.SelfLink
	case endsInName && strings.HasPrefix(before, "https://") && before != link:
		if s.row.List.URI = s.marks(s.anchor.given).Replace(before); before == "https://"+s.row.API.Host+".googleapis.com/"+s.row.API.Path+"/" {
			s.row.List.URI = row.Endpoint
		}
	default:
		s.leaveOut("uri", "it prints no plain link")
	}
}

// Variants are the rows that the observations allow, likeliest first. They do not tell how one of Compute's lists
// divides its filter, or whether its items go through the API's types.
func Variants(r *row.Row) []*row.Row {
	if r.Action != row.Lists || r.API.Name != "compute" {
		return []*row.Row{r}
	}
	verbatim, standard := *r, *r
	verbatim.List.Verbatim = true
	standard.List = row.List{Scopes: computeScopes(r)}
	standard.Refused = slices.DeleteFunc(slices.Clone(r.Refused), func(flag string) bool { return flag == "filter" || flag == "uri" })
	if standard.List.Scopes == nil || r.List.Keep != "" { // the usual list has no filter of its own
		return []*row.Row{&verbatim, r}
	}
	return []*row.Row{&standard, &verbatim, r}
}

// computeScopes is nil unless a list has only --zones, --regions and --global, and Compute's usual paths.
func computeScopes(r *row.Row) (scopes []string) {
	collection := path.Base(r.Routes[0].Path)
	for _, scope := range [][2]string{{"zones", "zones/{zones}"}, {"regions", "regions/{regions}"}, {"global", "global"}} {
		if slices.ContainsFunc(r.Routes, func(route row.Route) bool { return route.Path == "projects/{project}/"+scope[1]+"/"+collection }) {
			scopes = append(scopes, scope[0])
		}
	}
	if slices.ContainsFunc(r.Inputs, func(input row.Input) bool { return !slices.Contains(scopes, input.Name) }) {
		return nil
	}
	return scopes
}
