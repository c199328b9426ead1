package run

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gcops/gcops/ops/resource"
)

// Latest stands for whichever revision is the latest that is ready.
const Latest = "LATEST"

// Target is one entry of a service's traffic.
type Target struct {
	Revision, Tag string
	Percent       int
	URL           string // of a tag, once the server has made it
}

// TargetsOf reads the traffic at a path: spec.traffic as it is wanted, or status.traffic as it is.
func TargetsOf(service resource.Resource, path string) (targets []Target) {
	for item := range service.Items(path) {
		target := Target{item.Text("revisionName"), item.Text("tag"), int(item.Get("percent").Int()), item.Text("url")}
		if item.Get("latestRevision").Bool() {
			target.Revision = Latest
		}
		targets = append(targets, target)
	}
	return targets
}

// CompareRevisions orders by name, with Latest last.
func CompareRevisions(a, b string) int {
	isLatest := map[string]int{Latest: 1}
	return cmp.Or(isLatest[a]-isLatest[b], cmp.Compare(a, b))
}

func (d *Draft) traffic() []Target {
	if targets := TargetsOf(d.Resource, "spec.traffic"); targets != nil {
		return targets
	}
	return []Target{{Revision: Latest, Percent: 100}}
}

func (d *Draft) setTraffic(targets []Target) {
	var items []resource.Resource
	for _, target := range targets {
		item := resource.Empty.WithText("revisionName", target.Revision)
		if target.Revision == Latest {
			item = resource.Empty.With("latestRevision", "true")
		}
		if target.Percent > 0 {
			item = item.With("percent", resource.Scalar(target.Percent))
		}
		if target.Tag != "" {
			item = item.WithText("tag", target.Tag)
		}
		if target.Percent > 0 || target.Tag != "" {
			items = append(items, item)
		}
	}
	d.Set("spec.traffic", resource.List(items...))
}

// Tag points tags at revisions, after taking off those that are chosen.
func (d *Draft) Tag(revisions map[string]string, removed func(tag string) bool) {
	targets := d.traffic()
	for i, target := range targets {
		if revisions[target.Tag] != "" || removed(target.Tag) {
			targets[i].Tag = ""
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(revisions)) {
		targets = append(targets, Target{Revision: revisions[tag], Tag: tag})
	}
	d.setTraffic(targets)
}

// Tagged is the revision that has a tag.
func (d *Draft) Tagged(tag string) string {
	targets := d.traffic()
	i := slices.IndexFunc(targets, func(target Target) bool { return target.Tag == tag })
	if i < 0 {
		d.Fail("no revision of %s has the tag %s", d.Name.ID(), tag)
		return ""
	}
	return targets[i].Revision
}

// editShares changes each revision's percentage, and keeps the tags.
func (d *Draft) editShares(edit func(shares map[string]int)) {
	shares := map[string]int{}
	var targets, tags []Target
	for _, target := range d.traffic() {
		if target.Percent > 0 {
			shares[target.Revision] += target.Percent
		}
		tags = append(tags, Target{Revision: target.Revision, Tag: target.Tag})
	}
	edit(shares)
	for _, revision := range slices.SortedFunc(maps.Keys(shares), CompareRevisions) {
		targets = append(targets, Target{Revision: revision, Percent: shares[revision]})
	}
	d.setTraffic(append(targets, tags...))
}

// HoldTraffic keeps traffic from following a new revision, by naming the one that has it now.
func (d *Draft) HoldTraffic() {
	if d.New {
		d.Fail("a new service has no other revision to keep the traffic")
	}
	if !slices.ContainsFunc(d.traffic(), func(target Target) bool { return target.Revision == Latest && target.Percent > 0 }) {
		return
	}
	d.editShares(func(shares map[string]int) {
		shares[d.Text("status.latestReadyRevisionName")] += shares[Latest]
		delete(shares, Latest)
	})
}

// Split gives revisions these percentages. The others share the rest in their present proportions.
func (d *Draft) Split(wanted map[string]int) {
	d.editShares(func(shares map[string]int) {
		left, held := 100, 0
		for revision, percent := range wanted {
			left -= percent
			delete(shares, revision)
		}
		for _, percent := range shares {
			held += percent
		}
		if left < 0 || left > 0 && held == 0 {
			d.Fail("the percentages add up to %d, and no other revision can make that 100", 100-left)
			return
		}
		exact, lost := map[string]float64{}, left
		for revision, percent := range shares {
			exact[revision] = float64(percent) * float64(left) / float64(held)
			shares[revision] = int(exact[revision])
			lost -= shares[revision]
		}
		fraction := func(revision string) float64 { return exact[revision] - math.Floor(exact[revision]) }
		nearest := slices.SortedFunc(maps.Keys(shares), func(a, b string) int {
			return cmp.Or(cmp.Compare(fraction(b), fraction(a)), cmp.Compare(exact[a], exact[b]), CompareRevisions(a, b))
		})
		for _, revision := range nearest[:lost] {
			shares[revision]++
		}
		maps.Copy(shares, wanted)
	})
}
