package configuration

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// runners are the words that a file mentions if its own blocks run anything.
var runners = []string{"local-exec", "external"}

// Kind is how a site runs its programs.
type Kind int

// The kinds of site.
const (
	LocalExec Kind = iota
	External
	OwnModule
	GoogleModule
)

// Site is a block that runs programs, as one caller of its module sets it up.
type Site struct {
	Place
	Kind        Kind
	Runs        []Run        // on each way through its conditions
	Partial     bool         // there were too many ways to follow
	Fault       string       // why Terraform would not run what it should
	Provisioner *Provisioner // for LocalExec
}

// Run is a program with its arguments.
type Run struct {
	Words       []Text
	Environment map[string]string
	Dir         string // where it starts
	ModuleDir   string

	root *root
}

// Resolve finds the file that a path names to a process in dir.
func (r Run) Resolve(dir, path string) string { return r.root.resolve(dir, path) }

func (r Run) equals(other Run) bool {
	return r.Dir == other.Dir && maps.Equal(r.Environment, other.Environment) &&
		slices.EqualFunc(r.Words, other.Words, func(a, b Text) bool { return a.String() == b.String() })
}

func (s *scope) sites() (sites []*Site) {
	for _, kind := range []string{"resource", "removed"} {
		for resource := range s.blocks(kind, mentioning("local-exec")) {
			for _, block := range resource.Body.Blocks {
				if block.Type == "provisioner" && slices.Equal(block.Labels, []string{"local-exec"}) && attribute(block, "command") != nil {
					site := s.site(LocalExec, block, resource, func(e evaluator) []Run { return []Run{e.localExec(block)} })
					site.Provisioner = s.provisioner(block)
					sites = append(sites, site)
				}
			}
		}
	}
	for _, kind := range []string{"data", "ephemeral"} {
		for block := range s.blocks(kind, mentioning("external")) {
			if len(block.Labels) == 2 && block.Labels[0] == "external" {
				sites = append(sites, s.site(External, block, block, func(e evaluator) []Run { return []Run{e.external(block)} }))
			}
		}
	}
	return sites
}

func (s *scope) site(kind Kind, block, self *hclsyntax.Block, runs func(evaluator) []Run) *Site {
	site := &Site{Place: placeOf(block.TypeRange), Kind: kind}
	site.Partial = !everyBranch(func(w *way) {
		e := evaluator{way: w, scope: s, self: self}
		if e.text(attribute(self, "count")).String() == "0" {
			w.blind = true
			clear(w.known)
		}
		for _, run := range runs(e) {
			if len(run.Words) > 0 && !slices.ContainsFunc(site.Runs, run.equals) {
				site.Runs = append(site.Runs, run)
			}
		}
	})
	return site
}

// run takes the directory and the variables from the block's attributes.
func (e evaluator) run(block *hclsyntax.Block, words ...value) Run {
	r := e.scope.root
	run := Run{Dir: r.resolve(r.path, e.text(attribute(block, "working_dir")).String()), ModuleDir: e.scope.path, Environment: map[string]string{}, root: r}
	for _, word := range flattened(words) {
		if word != nil {
			run.Words = append(run.Words, textOf(word))
		}
	}
	variables, _ := e.attribute(block, "environment").(object)
	for name, v := range variables {
		run.Environment[name] = textOf(v).String()
	}
	return run
}

func (e evaluator) localExec(block *hclsyntax.Block) Run {
	interpreter := e.attribute(block, "interpreter")
	if len(itemsOf(interpreter)) == 0 || textOf(itemsOf(interpreter)[0]).String() == unknown(block.TypeRange).String() {
		interpreter = ownInterpreter(block.TypeRange)
	}
	return e.run(block, interpreter, e.attribute(block, "command"))
}

func (e evaluator) external(block *hclsyntax.Block) Run {
	run := e.run(block, e.attribute(block, "program"))
	if len(run.Words) < 2 || run.Words[1].String() != "external" {
		return run
	}
	// gcops external takes each key of the query as a flag.
	at := block.TypeRange
	for _, each := range entriesOf(e.attribute(block, "query"), at) {
		flag, given := strings.ReplaceAll(textOf(each.key).String(), "_", "-"), textOf(each.value).String()
		switch {
		case each.value == nil:
		case given == "true":
			run.Words = append(run.Words, written("--"+flag, at))
		case given == "false":
			run.Words = append(run.Words, written("--no-"+flag, at))
		default:
			run.Words = append(run.Words, written("--"+flag+"="+given, at))
		}
	}
	return run
}
