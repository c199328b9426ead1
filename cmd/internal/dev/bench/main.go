// Bench times gcops, the real gcloud and a bare HTTP client as whole processes against the fake API,
// and prints a Markdown table. `make bench` builds and runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
	"slices"
	"time"

	"github.com/gcops/gcops/ops/opstest"
)

var (
	binDir   = flag.String("bin", "", "directory that holds gcops, floor and stopwatch")
	toolsDir = flag.String("tools", "", "directory whose bin holds gcloud and terraform; without it only gcops and the floor run")
	only     = flag.String("only", "", "run the rows whose name matches")
)

func main() {
	flag.Parse()
	if err := run(regexp.MustCompile(*only)); err != nil {
		log.Fatal(err)
	}
}

func run(wanted *regexp.Regexp) error {
	if err := opstest.RequireOffline(); err != nil {
		return err
	}
	fmt.Println("| Work | gcloud | gcops | Floor | Times faster | Memory, MB (gcloud, gcops) | Requests | Received, KB |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, each := range slices.Concat(settings(), serviceSettings()) {
		each.works = slices.DeleteFunc(each.works, func(w work) bool { return !wanted.MatchString(each.name + ": " + w.name) })
		if len(each.works) > 0 {
			if err := each.measure(); err != nil {
				return err
			}
		}
	}
	return timeTransfers(wanted)
}

func (s setting) measure() error {
	stage, err := s.start()
	if err != nil {
		return err
	}
	defer stage.close()
	for _, w := range s.works {
		gcloud, gcops, floor, err := stage.compare(w)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", s.name, w.name, err)
		}
		ratio := "-"
		if gcloud.time > 0 {
			ratio = fmt.Sprintf("%.*f", decimals(float64(gcloud.time)/float64(gcops.time)), float64(gcloud.time)/float64(gcops.time))
		}
		pair := func(of func(sample) int) string {
			if gcloud.time == 0 {
				return fmt.Sprint("-, ", of(gcops))
			}
			return fmt.Sprint(of(gcloud), ", ", of(gcops))
		}
		fmt.Printf("| %s: %s | %s | %s | %s | %s | %s | %s | %s |\n", s.name, w.name, milliseconds(gcloud.time), milliseconds(gcops.time), milliseconds(floor.time), ratio,
			pair(func(s sample) int { return s.peakKB >> 10 }), pair(func(s sample) int { return s.requests }), pair(func(s sample) int { return (s.bytes + 512) >> 10 }))
	}
	return nil
}

func milliseconds(d time.Duration) string {
	if d == 0 {
		return "-"
	}
	ms := d.Seconds() * 1000
	return fmt.Sprintf("%.*f ms", decimals(ms), ms)
}

func decimals(number float64) int {
	if number < 20 {
		return 1
	}
	return 0
}
