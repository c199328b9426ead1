// Learner writes the catalog's table. It runs the real gcloud against a stub, infers a row for each command, and
// admits the row if gcops then does the same as gcloud. docs/catalog.md has the method.
//
//	make catalog [ONLY='pubsub redis']
package main

import (
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

func main() {
	cache, _ := os.UserCacheDir() // without one, the notebooks go below the working directory
	var (
		gcloud    = flag.String("gcloud", ".tools/bin/gcloud", "the real gcloud")
		notebooks = flag.String("notebooks", filepath.Join(cache, "gcops", "learner"), "where to keep what gcloud did")
		reports   = flag.String("reports", "bin/catalog", "where to say what stayed out of each group, and why")
		wanted    = flag.String("commands", "", "a regular expression for the commands to study; the others keep their rows")
		parallel  = flag.Int("parallel", runtime.NumCPU(), "how many gcloud processes to run at once")
	)
	flag.Parse()
	lab, err := openLab(*gcloud, *notebooks)
	if err == nil {
		lab.wanted, err = regexp.Compile(*wanted)
	}
	if err == nil {
		err = errors.Join(run(lab, flag.Args(), *reports, *parallel), lab.close())
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run learns the named top-level groups, or all.
func run(lab *lab, wanted []string, reports string, parallel int) error {
	all, err := lab.commands()
	if err != nil {
		return err
	}
	groups := map[string][]string{}
	var order []string
	for _, command := range all {
		group, _, _ := strings.Cut(command, " ")
		if groups[group] = append(groups[group], command); len(groups[group]) == 1 {
			order = append(order, group)
		}
	}
	if len(wanted) > 0 {
		order = wanted
	}
	if i := slices.IndexFunc(order, func(group string) bool { return groups[group] == nil }); i >= 0 {
		return errors.New("gcloud has no group " + order[i])
	}
	if err := os.MkdirAll(reports, 0o755); err != nil {
		return err
	}
	var workers, writers errgroup.Group
	workers.SetLimit(parallel)
	for _, group := range order {
		shares := slices.Collect(slices.Chunk(groups[group], shareSize))
		results := make([]chan result, len(shares))
		for i, share := range shares {
			results[i] = make(chan result, 1)
			workers.Go(func() error {
				results[i] <- lab.learn(group, share)
				return nil
			})
		}
		writers.Go(func() error { return write(group, results, reports) })
	}
	return errors.Join(writers.Wait(), writeLacking(all))
}

// shareSize is how many commands one gcloud process studies, so that a large group keeps several busy.
const shareSize = 120

// write puts a group's shares together, in order.
func write(group string, shares []chan result, reports string) error {
	var whole result
	for _, share := range shares {
		part := <-share
		whole = result{append(whole.rows, part.rows...), whole.report + part.report, errors.Join(whole.err, part.err)}
	}
	if whole.err != nil {
		return whole.err
	}
	log.Printf("%s: %d rows", group, len(whole.rows))
	return errors.Join(writeGroup(group, whole.rows), os.WriteFile(filepath.Join(reports, group+".txt"), []byte(whole.report), 0o644))
}
