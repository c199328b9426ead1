package opstest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// Mishap is what happens to a connection.
type Mishap string

// The ways in which a connection fails.
const (
	Reset Mishap = "reset" // closed before the request takes effect
	Drop  Mishap = "drop"  // closed after the request took effect
	Cut   Mishap = "cut"   // closed halfway through the answer
)

// Fault makes matching requests go wrong.
type Fault struct {
	Method, URL, Principal string // regular expressions; empty ones match all
	Skip                   int    // matching requests to spare first
	Times                  int    // how many to hit; all when 0

	Status          int // answer with this error, and do nothing
	Reason, Message string
	Body            string // sent in place of a JSON error
	EmptyBody       bool   `yaml:"emptyBody"`  // nothing is sent in its place
	RetryAfter      int    `yaml:"retryAfter"` // seconds
	Mishap          Mishap
	Delay           time.Duration
	Operation       string // accept a change, do nothing, and end its operation with this error code
	Unfinished      bool   // a wait returns at once, with the operation still running
	Unreachable     string // an aggregated list lacks this scope
	EmptyPage       bool   `yaml:"emptyPage"` // a page has a token and no items
	Loop            bool   // a page repeats the token that asked for it
}

// ParseFault reads a fault as a YAML map, such as {method: resize, status: 503, times: 2}.
func ParseFault(text string) (fault Fault, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	return fault, decoder.Decode(&fault)
}

type faults struct {
	planned []*plannedFault
	chaos   *rand.Rand
	rate    float64
}

type plannedFault struct {
	Fault
	method, url, principal *regexp.Regexp
	matched                int
}

// Inject adds a fault. Of several that match a request, the first one with hits left applies.
func (s *Server) Inject(fault Fault) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults.planned = append(s.faults.planned, &plannedFault{
		Fault: fault, method: regexp.MustCompile(fault.Method), url: regexp.MustCompile(fault.URL), principal: regexp.MustCompile(fault.Principal),
	})
}

// Chaos gives a share of all requests a passing fault, chosen at random.
func (s *Server) Chaos(seed uint64, rate float64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.faults.chaos, s.faults.rate = rand.New(rand.NewPCG(seed, 0)), rate
}

func (f *faults) next(r Request) Fault {
	for _, fault := range f.planned {
		if !fault.method.MatchString(r.Method) || !fault.url.MatchString(r.URL) || !fault.principal.MatchString(r.Principal) {
			continue
		}
		if fault.matched++; fault.matched > fault.Skip && (fault.Times == 0 || fault.matched <= fault.Skip+fault.Times) {
			return fault.Fault
		}
	}
	if f.chaos == nil || f.chaos.Float64() >= f.rate {
		return Fault{}
	}
	passing := []Fault{
		{Status: http.StatusInternalServerError}, {Status: http.StatusServiceUnavailable}, {Status: http.StatusTooManyRequests},
		{Status: http.StatusForbidden, Reason: "rateLimitExceeded"},
		{Mishap: Reset}, {Mishap: Drop}, {Mishap: Cut}, {Delay: 50 * time.Millisecond},
	}
	return passing[f.chaos.IntN(len(passing))]
}

// refusal is the answer of a fault that keeps a request from being served.
func (f Fault) refusal() (reply, bool) {
	if f.Status == 0 && f.Mishap != Reset {
		return reply{}, false
	}
	status := cmp.Or(f.Status, http.StatusServiceUnavailable)
	answer := errorReply(apiError{status, cmp.Or(f.Reason, "injected"), cmp.Or(f.Message, fmt.Sprint("Injected ", http.StatusText(status)))})
	if f.Body != "" || f.EmptyBody {
		answer = replyWith(status, "text/html", f.Body)
	}
	if f.RetryAfter > 0 {
		answer.header.Set("Retry-After", strconv.Itoa(f.RetryAfter))
	}
	return answer, true
}
