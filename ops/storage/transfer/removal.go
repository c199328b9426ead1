package transfer

import (
	"context"

	"github.com/gcops/gcops/ops/storage"
)

// Removal asks for objects to be deleted.
type Removal struct {
	Targets   []storage.URL
	Versions  bool // noncurrent versions too
	Recursive bool // folders and buckets too, with every version of what is in them
}

// PlanRemoval names each object by its generation, so that one which is written meanwhile stays.
func (e *Engine) PlanRemoval(ctx context.Context, removal Removal) (plan Plan, err error) {
	find := finder{Engine: e, fields: storage.Names, versions: removal.Versions || removal.Recursive}
	planned := map[storage.URL]bool{}
	for _, target := range removal.Targets {
		matches, err := find.match(ctx, Place{URL: target})
		if err != nil {
			return Plan{}, err
		}
		var items []Item
		for _, match := range matches {
			if match.IsFolder && !removal.Recursive {
				e.skipped(match.String(), "it is a folder and the removal is not recursive")
				continue
			}
			if match.IsFolder {
				inside, err := find.within(ctx, match.Place(), true)
				if err != nil {
					return Plan{}, err
				}
				items = append(items, inside...)
			}
			if !match.IsFolder || match.IsBucket() {
				items = append(items, match)
			}
		}
		if len(items) == 0 {
			plan.Unmatched = append(plan.Unmatched, Place{URL: target})
		}
		for _, item := range items {
			switch step := (Step{Verb: Delete, Item: item, version: find.versions || target.Generation != 0}); {
			case planned[item.URL]:
			case item.IsBucket():
				plan.Finally = append(plan.Finally, step)
			default:
				plan.Steps = append(plan.Steps, step)
			}
			planned[item.URL] = true
		}
	}
	return plan, nil
}
