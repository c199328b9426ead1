package work

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

// run carries a plan out under a meter, and sums it up in one line.
func (j Job) run(c *cli.Call, plan transfer.Plan) error {
	steps := slices.Concat(plan.Steps, plan.Finally)
	if j.Rehearse {
		for _, step := range steps {
			c.Status("Would %s", step)
		}
		return nil
	}
	if j.ShowCreated {
		j.Created = func(object storage.Object) { c.Status("Created: %s", object.URL) }
	}
	var tally transfer.Tally
	if j.Silent || c.DryRun() || len(steps) > 0 && steps[0].To.Path == transfer.Stream {
		return engine(c).Run(c, plan, j.Options, &tally)
	}
	var bytes int64
	for _, step := range steps {
		if step.Verb == transfer.Copy || step.Verb == transfer.Move {
			bytes += step.Item.Size
		}
	}
	stop := c.Meter(func() (float64, string) {
		ended, moved := tally.Done.Load()+tally.Skipped.Load()+tally.Failed.Load(), tally.Bytes.Load()
		const weight = 32 << 10 // a request takes about as long as this many bytes
		share := float64(moved+ended*weight) / float64(max(bytes, moved)+int64(len(steps))*weight+1)
		return share, fmt.Sprintf("%d of %d done, %s of %s", ended, len(steps), SpacedSize(moved), SpacedSize(max(bytes, moved)))
	})
	err := engine(c).Run(c, plan, j.Options, &tally)
	stop()
	if err == nil {
		c.Status("%s", summary(steps, &tally))
	}
	return err
}

func summary(steps []transfer.Step, tally *transfer.Tally) string {
	counts := map[transfer.Verb]int64{}
	for _, step := range steps {
		counts[step.Verb]++
	}
	skipped := tally.Skipped.Load()
	var parts []string
	for _, part := range []struct {
		count int64
		words string
	}{
		{counts[transfer.Copy] - skipped, "copied"}, {counts[transfer.Move] - skipped, "moved"}, {skipped, "skipped as already there"},
		{counts[transfer.Stamp], "given a new time"}, {counts[transfer.Delete], "deleted"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.words))
		}
	}
	if bytes := tally.Bytes.Load(); bytes > 0 {
		parts = append(parts, SpacedSize(bytes)+" in all")
	}
	if len(parts) == 0 {
		return "Nothing to do."
	}
	return "Done: " + strings.Join(parts, ", ") + "."
}
