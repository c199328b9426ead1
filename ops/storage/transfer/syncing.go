package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gcops/gcops/ops/storage"
)

// modifiedKey is the metadata in which gcloud and gsutil keep a file's time.
const modifiedKey = "goog-reserved-file-mtime"

// Syncing asks for one folder to be made like another.
type Syncing struct {
	From, To      Place
	Recursive     bool
	DeleteExtra   bool
	IgnoreLinks   bool
	KeepExisting  bool
	KeepNewer     bool
	ChecksumsOnly bool
	Excluded      func(name string) (bool, error) // may be nil; what it excludes is neither copied nor deleted
	// CreationTimes gives an object with no stored time that of its creation, and keeps stored times current, as gcloud
	// does. Without it such an object is compared by checksum, and a stored time is only ever added, as gsutil does.
	CreationTimes bool
}

// PlanSync lists both sides in full first, so a listing that fails deletes nothing.
func (e *Engine) PlanSync(ctx context.Context, syncing Syncing) (plan Plan, err error) {
	if err := syncing.check(); err != nil {
		return Plan{}, err
	}
	var sources, targets []Item
	listing, listingCtx := errgroup.WithContext(ctx)
	listing.Go(func() (err error) {
		sources, err = e.side(listingCtx, syncing, syncing.From, true)
		return err
	})
	listing.Go(func() (err error) {
		targets, err = e.side(listingCtx, syncing, syncing.To, false)
		return err
	})
	if err := listing.Wait(); err != nil {
		return Plan{}, err
	}
	present := make(map[Place]*Item, len(targets))
	for i, target := range targets {
		present[target.Place()] = &targets[i]
	}
	plan.Steps = make([]Step, len(sources))
	comparing, ctx := errgroup.WithContext(ctx)
	comparing.SetLimit(runtime.GOMAXPROCS(0))
	for i, source := range sources {
		to, err := syncing.To.below(source.Name)
		if err != nil {
			return Plan{}, errors.Join(err, comparing.Wait())
		}
		step, target := Step{Verb: Copy, Item: source, To: to, root: syncing.To.Path, seen: new(int64), modified: syncing.timeOf(source)}, present[to]
		if plan.Steps[i] = step; target != nil {
			delete(present, to)
			comparing.Go(func() (err error) {
				plan.Steps[i], err = e.reconcile(syncing, step, *target)
				return cmp.Or(err, context.Cause(ctx))
			})
		}
	}
	if err := comparing.Wait(); err != nil {
		return Plan{}, err
	}
	plan.Steps = slices.DeleteFunc(plan.Steps, func(step Step) bool { return step.Verb == "" })
	for _, target := range targets {
		if syncing.DeleteExtra && present[target.Place()] != nil {
			plan.Finally = append(plan.Finally, Step{Verb: Delete, Item: target})
		}
	}
	err = plan.checkTargets()
	return plan, err
}

func (s Syncing) check() error {
	if s.From.IsLocal() && s.To.IsLocal() {
		return errors.New("the source and the destination are both on this machine; one of them must start with gs://")
	}
	for _, side := range []Place{s.From, s.To} {
		if side.Path == Stream || side.URL.Generation != 0 || strings.ContainsAny(side.String(), "*?") {
			return fmt.Errorf("%s is not the plain name of a directory, a folder or a bucket", side)
		}
	}
	return nil
}

// side lists the files or objects of one side. Only the destination may be missing.
func (e *Engine) side(ctx context.Context, syncing Syncing, folder Place, isSource bool) (kept []Item, err error) {
	find := finder{Engine: e, fields: storage.Contents, ignoreLinks: syncing.IgnoreLinks, keepDrafts: !isSource}
	if isSource && !syncing.To.IsLocal() {
		find.fields = storage.AllFields
	}
	if _, err := os.Stat(e.Env.Path(folder.Path)); folder.IsLocal() && errors.Is(err, fs.ErrNotExist) && !isSource {
		return nil, nil
	}
	items, err := find.within(ctx, folder, syncing.Recursive)
	if err != nil {
		return nil, err
	}
	if isSource && len(items) == 0 && folder.URL.Name != "" {
		return nil, fmt.Errorf("there is no folder %s", folder)
	}
	for _, item := range items {
		var excluded bool
		if syncing.Excluded != nil {
			if excluded, err = syncing.Excluded(item.Name); err != nil {
				return nil, err
			}
		}
		if !excluded && !item.IsFolder && !item.isPlaceholder() {
			kept = append(kept, item)
		}
	}
	return kept, nil
}

// timeOf is 0 where an item has no time.
func (s Syncing) timeOf(item Item) int64 {
	if item.Path != "" {
		return item.Modified
	}
	if stored := item.Raw.Get("metadata." + modifiedKey).Int(); stored > 0 || !s.CreationTimes && !s.To.IsLocal() {
		return max(stored, 0)
	}
	created, _ := time.Parse(time.RFC3339, item.Raw.Text("timeCreated"))
	return max(created.Unix(), 0)
}

// reconcile turns the copy onto a target that exists into what is needed, which may be the zero Step.
func (e *Engine) reconcile(syncing Syncing, copying Step, target Item) (Step, error) {
	source, sourceTime, targetTime := copying.Item, copying.modified, syncing.timeOf(target)
	copying.seen = &target.Generation
	betweenBuckets := source.Path == "" && target.Path == ""
	if syncing.KeepExisting || syncing.KeepNewer && sourceTime != 0 && targetTime > sourceTime {
		return Step{}, nil
	}
	byTime := !syncing.ChecksumsOnly && !betweenBuckets && sourceTime != 0 && targetTime != 0
	if source.Size != target.Size || byTime && sourceTime != targetTime {
		return copying, nil
	}
	if byTime {
		return Step{}, nil
	}
	if same, err := e.sameContent(source, target); !same {
		return copying, err
	}
	if sourceTime == 0 || sourceTime == targetTime || syncing.CreationTimes && betweenBuckets || !syncing.CreationTimes && targetTime != 0 {
		return Step{}, nil
	}
	return Step{Verb: Stamp, Item: target, modified: sourceTime}, nil
}

func (e *Engine) sameContent(a, b Item) (bool, error) {
	if b.Path != "" {
		a, b = b, a
	}
	if a.Path == "" {
		return a.CRC32C != "" && a.CRC32C == b.CRC32C, nil
	}
	file, err := os.Open(e.Env.Path(a.Path))
	if err != nil {
		return false, err
	}
	defer file.Close()
	sum, err := storage.ChecksumOf(file)
	return err == nil && sum.Matches(b.Object), err
}
