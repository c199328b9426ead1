package infer

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/dev/learner/row"
)

// learnListing finds what becomes of the flags that every list has.
func (s *study) learnListing() error {
	if s.row.Action != row.Lists {
		return nil
	}
	s.learnPageSize()
	s.learnFilter()
	s.learnURI()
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
		s.row.List.URI = "selfLink"
	case endsInName && strings.HasPrefix(before, "https://") && before != link:
		s.row.List.URI = s.marks(s.anchor.given).Replace(before)
	default:
		s.leaveOut("uri", "it prints no plain link")
	}
}
