// Package row holds the facts of one learned command.
package row

import "slices"

// Row is one command. Its templates name an input as {zone} for --zone, or as {NAME} for the argument NAME.
type Row struct {
	Command string // the words after gcloud
	Action  Action
	API     API
	Inputs  []Input    // a later one's settings replace an earlier one's
	OneOf   [][]string // sets of inputs, of each of which at least one must be given
	Routes  []Route    // the first that fits is taken

	Asks    Prompt
	Waits   bool   // for the operation that the request starts
	Prints  Result // what the format is applied to
	Listed  bool   // the result is printed as a list, even of one
	Format  string
	Unasked string // the format where the user gives none, if that is another
	Flatten []string
	Async   *Async
	Refused []string // flags that lists or all commands have, and that mean something else here or were not verified

	List   List
	Policy Policy
}

// Action is the shape of a command.
type Action string

// The actions.
const (
	Read          Action = "read"
	Lists         Action = "list"
	Change        Action = "change"
	GetPolicy     Action = "get-iam-policy"
	SetPolicy     Action = "set-iam-policy"
	AddBinding    Action = "add-iam-policy-binding"
	RemoveBinding Action = "remove-iam-policy-binding"
)

// IsPolicy tells the four IAM verbs from the rest.
func (a Action) IsPolicy() bool {
	return slices.Contains([]Action{GetPolicy, SetPolicy, AddBinding, RemoveBinding}, a)
}

// API is where the requests go.
type API struct {
	Name       string // as in CLOUDSDK_API_ENDPOINT_OVERRIDES_NAME
	Host       string // before .googleapis.com
	Path       string // between the host and a route's path
	Operations string // the dialect, where it is not the standard one
}

// Route is the request for one way of saying where the resource is.
type Route struct {
	When     []string // the scope inputs that choose it: all of these, and no other
	Method   string
	Host     string // where it is regional: {region}-aiplatform
	Path     string
	Settings []Setting
	Type     string // in the discovery document, of what is printed
	Items    string // the field of a page that holds a list's items

	Deduplicated bool // the method takes a requestId
}

// Setting puts a value into a request.
type Setting struct {
	At    string // ?name in the query, .a.0.b in the body, or +path in the update mask
	Value string // JSON, with inputs in its strings or in place of it. A list of one string is repeated for a list input
}

// Kind is how an input's text is read.
type Kind string

// The kinds of input.
const (
	Text     Kind = ""
	Number   Kind = "number"
	Decimal  Kind = "decimal"
	Duration Kind = "duration" // in whole seconds
	Size     Kind = "size"     // in whole gibibytes
	Texts    Kind = "list"
	Map      Kind = "map"
	File     Kind = "file" // its text
	Switch   Kind = "switch"
	Choice   Kind = "choice"
)

// Input is a flag or a positional argument.
type Input struct {
	Name     string // a flag's is in lower case and has no dashes before it; an argument's is in upper case
	Alias    string
	Kind     Kind
	Required bool
	Repeats  bool   // an argument that may be given several times, for one request each
	Scope    bool   // it chooses the route
	Names    bool   // it takes a relative name or a URL as well as an id
	Empty    bool   // it may be empty or zero, which gcloud sends like any other value
	Never    string // a value for which gcloud goes elsewhere
	Property string // stands in where it is not given

	Settings []Setting
	Cases    []Case // a choice's words, or a switch's true and false
	Needs    []string
	Excludes []string
}

// IsArgument tells a positional argument from a flag.
func (i Input) IsArgument() bool { return i.Name[0] >= 'A' && i.Name[0] <= 'Z' }

// AllSettings are the input's own and those of each of its words.
func (i Input) AllSettings() []Setting {
	settings := i.Settings
	for _, each := range i.Cases {
		settings = slices.Concat(settings, each.Settings)
	}
	return settings
}

// Case is what one word of a choice sets.
type Case struct {
	Word     string
	Settings []Setting
}

// Prompt is whether a command asks first, and what it does with nobody to answer.
type Prompt string

// The prompts.
const (
	GoesAhead Prompt = "goes-ahead"
	Refuses   Prompt = "refuses"
)

// Result is what a command prints.
type Result string

// The results.
const (
	Nothing  Result = "nothing"
	Answer   Result = ""          // to the request
	Finished Result = "operation" // once it has ended
	Response Result = "response"  // of the finished operation
	Made     Result = "made"      // the same, without the mark of its type
	Reread   Result = "reread"    // the resource, read after the change
)

// Async is what --async changes, beside the waiting.
type Async struct {
	Prints  Result
	Listed  bool
	Format  string
	Unasked string
	Default bool // --no-async waits
}

// List is how a list is asked for.
type List struct {
	PageSize string // the parameter that --page-size sets
	Filter   Filtering
	Keep     string   // the filter that applies where the user gives none
	URI      string   // what --uri puts before an item's name, or one of the two below
	Verbatim bool     // items are printed as the server wrote them, and not through the API's types
	Scopes   []string // where the list takes Compute's --zones, --regions and --global: which of zones, regions and global it has
}

// The usual links.
const (
	SelfLink = "selfLink" // the item's own
	Endpoint = "endpoint" // the item's name at the API's endpoint
)

// Filtering is who applies --filter.
type Filtering string

// The ways to filter.
const (
	Here   Filtering = "here"
	Server Filtering = "server"
	Both   Filtering = "both"
)

// Policy is how a resource's IAM policy is reached.
type Policy struct {
	Dialect string
	Mask    string // of set-iam-policy
}

// Input is the input of that name, or nil.
func (r *Row) Input(name string) *Input {
	if i := slices.IndexFunc(r.Inputs, func(input Input) bool { return input.Name == name }); i >= 0 {
		return &r.Inputs[i]
	}
	return nil
}

// Refuses tells whether the row does not take a flag that its shape would bring.
func (r *Row) Refuses(flag string) bool { return slices.Contains(r.Refused, flag) }

// Clash finds two given inputs that exclude each other.
func (r *Row) Clash(given func(name string) bool) (one, other string, found bool) {
	for _, input := range r.Inputs {
		if i := slices.IndexFunc(input.Excludes, given); i >= 0 && given(input.Name) {
			return input.Name, input.Excludes[i], true
		}
	}
	return "", "", false
}
