package configuration

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// isOwn goes by the name too, so that a configuration can be checked before the module is written.
func isOwn(call *hclsyntax.Block, path string) bool {
	return path != "" && module.IsAt(path) ||
		strings.HasSuffix(constant(call, "source"), "/"+module.Name) && (attribute(call, "create") != nil || attribute(call, "destroy") != nil)
}

func isOwnBinary(call *hclsyntax.Block, path string) bool {
	return filepath.Base(path) == "binary" && module.IsAt(filepath.Dir(path)) || strings.HasSuffix(constant(call, "source"), "/"+module.Name+"/binary")
}

func (s *scope) ownSite(call *hclsyntax.Block) *Site {
	return s.site(OwnModule, call, call, func(e evaluator) (runs []Run) {
		for _, input := range []string{"create", "destroy"} {
			if words := itemsOf(e.attribute(call, input)); len(words) > 0 {
				runs = append(runs, e.run(call, ownLine(words, attribute(call, input).Range())))
			}
		}
		return runs
	})
}

// ownLine puts the program before the module's words, which may start with its name already.
func ownLine(words list, at hcl.Range) list {
	if slices.Contains([]string{"gcloud", "gcops"}, textOf(words[0]).String()) {
		words = words[1:]
	}
	return append(list{written("gcops", at)}, words...)
}

// isGoogles tells terraform-google-modules/gcloud and its wrappers, from the registry, from git or in a copy.
func isGoogles(call *hclsyntax.Block) bool {
	source := constant(call, "source")
	return strings.Contains(source, "terraform-google-modules/gcloud/") || strings.Contains(source, "/terraform-google-gcloud") ||
		slices.ContainsFunc([]string{"create_cmd_body", "destroy_cmd_body", "kubectl_create_command"}, func(input string) bool { return attribute(call, input) != nil })
}

func (s *scope) googlesSite(call *hclsyntax.Block) *Site {
	return s.site(GoogleModule, call, call, func(e evaluator) (runs []Run) {
		for _, line := range e.googlesLines(call) {
			runs = append(runs, e.run(nil, ownInterpreter(call.TypeRange), line))
		}
		return runs
	})
}

// googlesLines are the shell lines that the module makes of its inputs.
func (e evaluator) googlesLines(call *hclsyntax.Block) (lines []Text) {
	// input gives an absent one its default. It starts with a space, to join a line.
	input := func(name, otherwise string) Text {
		if given := attribute(call, name); given != nil {
			return slices.Concat(written(" ", given.Range()), e.text(given))
		}
		return written(" "+otherwise, call.TypeRange)
	}
	own := func(line string) Text { return written(line, call.TypeRange) }

	if components := attribute(call, "additional_components"); len(itemsOf(e.evaluate(components))) > 0 {
		at := components.Range()
		lines = append(lines, slices.Concat(written("gcloud components install ", at), e.joined(itemsOf(e.evaluate(components)), written(" ", at), at)))
	}
	switch {
	case attribute(call, "kubectl_create_command") == nil:
		for _, step := range []string{"create", "destroy"} {
			if attribute(call, step+"_cmd_entrypoint") != nil || attribute(call, step+"_cmd_body") != nil {
				entrypoint, body := input(step+"_cmd_entrypoint", "gcloud"), input(step+"_cmd_body", "info")
				if entrypoint.String() == " bash" && strings.HasPrefix(strings.TrimSpace(body.String()), "gcloud ") {
					entrypoint = nil // bash finds the script of that name on PATH
				}
				lines = append(lines, slices.Concat(entrypoint, body))
			}
		}
		return lines
	case attribute(call, "membership_name") != nil:
		lines = append(lines, own("gcloud container fleet memberships get-credentials "+cli.Unknown+" --location=global"))
	case constant(call, "use_existing_context") != "true":
		lines = append(lines, own("gcloud container clusters get-credentials "+cli.Unknown+" --region=us-central1"))
	}
	return append(lines, input("kubectl_create_command", ""), input("kubectl_destroy_command", ""))
}

// LineSite is one command as the gcops module would run it in dir. The name stands for a file's.
func LineSite(name, dir string, words []string) *Site {
	at := hcl.Range{Filename: name, Start: hcl.InitialPos}
	e := evaluator{way: newWay(nil), scope: &scope{directory: &directory{path: dir}, root: &root{path: dir}}}
	var line list
	for _, word := range words {
		line = append(line, Text{{word, placeOf(at), true}})
	}
	return &Site{Place: placeOf(at), Kind: OwnModule, Runs: []Run{e.run(nil, ownLine(line, at))}}
}
