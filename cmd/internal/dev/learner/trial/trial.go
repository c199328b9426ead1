// Package trial describes a command line and what came of it, under gcloud or under gcops.
package trial

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Project is the project that every line has in its environment.
const Project = "default-project"

// Line is a command line, with all else that decides its outcome.
type Line struct {
	Command string            `json:"command"`
	Args    []string          `json:"args,omitempty"`
	Env     map[string]string `json:"env,omitempty"`
	Files   map[string]string `json:"files,omitempty"`
	Stdin   string            `json:"stdin,omitempty"`
	Answers Answers           `json:"answers,omitzero"`
}

// Answers say what the stub makes up.
type Answers struct {
	Seed    uint64   `json:"seed,omitempty"`
	Rich    bool     `json:"rich,omitempty"`   // with every top-level field, where otherwise a few are drawn
	Fields  []string `json:"fields,omitempty"` // names that are never left out, at any depth
	OnePage bool     `json:"onePage,omitempty"`
}

// With adds arguments.
func (l Line) With(args ...string) Line {
	l.Args = slices.Concat(l.Args, args)
	return l
}

func (l Line) String() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		words = append(words, name+"="+l.Env[name])
	}
	return strings.Join(slices.Concat(words, []string{l.Command}, l.Args), " ")
}

// Outcome is what a line sent and printed.
type Outcome struct {
	Exit     int       `json:"exit"`
	Requests []Request `json:"requests,omitempty"`
	Stdout   string    `json:"stdout,omitempty"`
	Stderr   string    `json:"stderr,omitempty"`
	Prompts  []Prompt  `json:"prompts,omitempty"`
	Display  Display   `json:"display,omitzero"`

	Properties []string `json:"properties,omitempty"` // those that gcloud looked up, but for the ones that all commands share
}

// Request is one HTTP request.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Body   string `json:"body,omitempty"`
}

// Address is the parsed URL, or an empty one.
func (r Request) Address() *url.URL {
	address, err := url.Parse(r.URL)
	if err != nil {
		return &url.URL{}
	}
	return address
}

func (r Request) String() string { return strings.TrimSpace(r.Method + " " + r.URL + " " + r.Body) }

// Prompt is a question that gcloud asked.
type Prompt struct {
	Default       bool `json:"default"`
	NeedsTerminal bool `json:"needsTerminal"`
}

// Display is how gcloud was about to print the result.
type Display struct {
	Format  string   `json:"format,omitempty"` // the default
	Chosen  string   `json:"chosen,omitempty"` // by --format, or by the command in its place
	Flatten []string `json:"flatten,omitempty"`
	Filter  string   `json:"filter,omitempty"`  // what was left to apply on the client
	OwnCode bool     `json:"ownCode,omitempty"` // the command prints by itself
}

// WithoutPeek leaves out a list's first request where the next asks for the first page again.
// Some of gcloud's lists do that to warn of locations that cannot be reached.
func WithoutPeek(requests []Request) []Request {
	if len(requests) > 1 && requests[0].Method == "GET" && requests[1].Method == "GET" &&
		requests[0].Address().Path == requests[1].Address().Path && !requests[1].Address().Query().Has("pageToken") {
		return requests[1:]
	}
	return requests
}
