package images

import (
	"context"
	"slices"
)

// Deletion is what goes, in an order that a registry allows: nothing can go while a tag or an index refers to it.
type Deletion struct {
	Tags, Indexes, Versions []Reference
	Named                   []Reference // those of the tags that were asked for
}

// PlanDeletion finds the named versions and their tags, and changes nothing.
// Unless otherTags is true, a tag that was not named is a *TaggedError.
func (r Registry) PlanDeletion(ctx context.Context, named []Reference, otherTags bool) (doomed Deletion, err error) {
	listings, seen := map[Reference]Listing{}, map[Reference]bool{}
	for _, reference := range named {
		listing, listed := listings[reference.Image()]
		if !listed {
			if listing, err = r.List(ctx, reference); err != nil {
				return Deletion{}, err
			}
			listings[reference.Image()] = listing
		}
		version, err := listing.Find(reference)
		if err != nil {
			return Deletion{}, err
		}
		at := reference.At(version.Digest)
		if seen[at] {
			continue
		}
		var others []string
		for _, tag := range version.Tags {
			if doomed.Tags = append(doomed.Tags, at.Tagged(tag)); slices.Contains(named, at.Tagged(tag)) {
				doomed.Named = append(doomed.Named, at.Tagged(tag))
			} else {
				others = append(others, tag)
			}
		}
		if len(others) > 0 && !otherTags {
			return Deletion{}, &TaggedError{at, others}
		}
		if seen[at] = true; version.IsIndex {
			doomed.Indexes = append(doomed.Indexes, at)
		} else {
			doomed.Versions = append(doomed.Versions, at)
		}
	}
	return doomed, nil
}
