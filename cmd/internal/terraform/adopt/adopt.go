// Package adopt edits provisioners so that gcops runs them.
package adopt

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/terraform/check"
	"github.com/gcops/gcops/cmd/internal/terraform/configuration"
	"github.com/gcops/gcops/cmd/internal/terraform/module"
)

// Options say what to adopt.
type Options struct {
	Dir      string // that the tree was loaded from
	Validate check.Validator
	Unsure   bool // also the provisioners with a call of which check cannot tell
}

// Outcome is what becomes of a block that calls a tool.
type Outcome struct {
	configuration.Place
	Skipped string // why, or "" if it is adopted
}

// Plan is the changes to make.
type Plan struct {
	Outcomes []Outcome
	Files    []*File

	options Options
	names   map[string]string // of the block that calls the binary module, by directory
}

// Make plans the edits, and changes nothing.
func Make(tree *configuration.Tree, options Options) (*Plan, error) {
	// A module's provisioner must pass with the values of each of its callers.
	type block struct {
		configuration.Place
		start int
	}
	var order []block
	callers := map[block][]*configuration.Site{}
	for _, site := range tree.Sites {
		key := block{Place: site.Place}
		if site.Provisioner != nil {
			key.start = site.Provisioner.Braces.Start
		}
		if callers[key] = append(callers[key], site); len(callers[key]) == 1 {
			order = append(order, key)
		}
	}
	slices.SortStableFunc(order, func(a, b block) int { return a.Compare(b.Place) })

	p := &Plan{options: options, names: map[string]string{}}
	for _, key := range order {
		site, report := callers[key][0], options.Validate.Sites(callers[key]...)
		if len(report.Calls) == 0 || usesGcops(site) {
			continue
		}
		outcome := Outcome{site.Place, p.obstacle(site, report)}
		if outcome.Skipped == "" {
			if err := p.adopt(site); err != nil {
				return nil, err
			}
		}
		p.Outcomes = append(p.Outcomes, outcome)
	}
	return p, nil
}

func usesGcops(site *configuration.Site) bool {
	if site.Provisioner != nil {
		return len(site.Provisioner.Words) > 0 && strings.HasPrefix(path.Base(site.Provisioner.Words[0]), "gcops")
	}
	return site.Kind == configuration.OwnModule || site.Kind == configuration.External && len(site.Runs) > 0 && site.Runs[0].Words[0].String() == "gcops"
}

func (p *Plan) obstacle(site *configuration.Site, report *check.Report) string {
	const byPath = "; put gcops/shims on PATH for it"
	first := func(verdict check.Verdict) string {
		call := report.Calls[slices.IndexFunc(report.Calls, func(call check.Call) bool { return call.Verdict == verdict })]
		return fmt.Sprintf("%s: %s", call.Place, call)
	}
	name := strings.TrimSuffix(filepath.Base(site.File), filepath.Ext(site.File))
	info, err := os.Lstat(site.File)
	within, _ := filepath.Rel(p.options.Dir, site.File)
	switch {
	case report.Count(check.Refused) > 0:
		return first(check.Refused)
	case site.Kind == configuration.External:
		return "a data source has no interpreter" + byPath
	case site.Kind == configuration.GoogleModule || site.Provisioner.Downloaded:
		return "the provisioner is in a downloaded module" + byPath
	case !filepath.IsLocal(within):
		return "the file is outside " + p.options.Dir
	case err != nil || info.Mode()&fs.ModeSymlink != 0:
		return "the file is a link, which other modules may share"
	case name == "override" || strings.HasSuffix(name, "_override"):
		return "an override file cannot add a module"
	case site.Provisioner.Interpreter != nil && !isPlainShell(site.Provisioner.Words):
		return "its interpreter is not plain sh or bash" + byPath
	case report.Count(check.CannotTell) > 0 && !p.options.Unsure:
		return first(check.CannotTell) + "; --unsure adopts it all the same"
	}
	return ""
}

func isPlainShell(words []string) bool {
	if len(words) == 3 && path.Base(words[0]) == "env" {
		words = words[1:]
	}
	return len(words) == 2 && slices.Contains([]string{"sh", "bash"}, path.Base(words[0])) && words[1] == "-c"
}

func (p *Plan) adopt(site *configuration.Site) error {
	dir := filepath.Dir(site.File)
	source, err := p.moduleFor(dir)
	if err != nil {
		return err
	}
	if len(p.Files) == 0 || p.Files[len(p.Files)-1].Path != site.File {
		p.Files = append(p.Files, &File{Path: site.File, Before: site.Provisioner.Source})
	}
	file := p.Files[len(p.Files)-1]
	if site.Provisioner.OnDestroy { // which may refer to no module
		from := "${path.module}/" + strings.TrimPrefix(source, "./")
		file.setInterpreter(site.Provisioner, fmt.Sprintf(`jsondecode(templatefile("%s/%s", { at = "${abspath("%[1]s")}/binary/" }))`, from, module.Template))
		return nil
	}
	if p.names[dir] == "" {
		var exists bool
		if p.names[dir], exists = blockName(site.Provisioner.Modules(), filepath.Join(dir, source, "binary")); !exists {
			file.addModule(p.names[dir], source+"/binary")
		}
	}
	file.setInterpreter(site.Provisioner, "module."+p.names[dir]+".interpreter")
	return nil
}

// moduleFor is the source of the nearest gcops module in or above dir.
func (p *Plan) moduleFor(dir string) (string, error) {
	for up := ""; ; up += "../" {
		if module.IsCurrent(filepath.Join(dir, up, module.Name)) {
			if up == "" {
				up = "./"
			}
			return up + module.Name, nil
		}
		if filepath.Join(dir, up) == filepath.Clean(p.options.Dir) {
			return "", fmt.Errorf("%s has no gcops module of this version; run `gcops terraform init %[1]s` first", p.options.Dir)
		}
	}
}

// blockName is that of the block which calls the binary module, or a free one.
func blockName(modules map[string]string, binary string) (name string, exists bool) {
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		if modules[name] == binary {
			return name, true
		}
	}
	for name = "gcops"; ; name += "_binary" {
		if _, taken := modules[name]; !taken {
			return name, false
		}
	}
}
