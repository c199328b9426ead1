package run

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Presence is what a write expects to find.
type Presence int

// The expectations.
const (
	MayExist Presence = iota
	MustExist
	MustBeNew
)

// Write edits a service or a job, or a new one, and keeps every field that the edit leaves alone. If someone else
// writes in between, it starts again from what they left. It returns the resource as it was written.
func (c Client) Write(ctx context.Context, name resource.Name, presence Presence, edit func(*Draft)) (resource.Resource, error) {
	client, collection := c.locate(name.Collection())
	var current, sent resource.Resource
	change := service.Change{Guarded: true, Plan: func(ctx context.Context) (request rest.Request, err error) {
		if current, err = c.find(ctx, name); err != nil {
			return request, err
		}
		switch {
		case isOutcomeOf(sent, current):
			return request, service.ErrUnchanged
		case current == "" && presence == MustExist:
			return request, fmt.Errorf("%s does not exist; check the name, the project and the region", name)
		case current != "" && presence == MustBeNew:
			return request, fmt.Errorf("%s exists already", name)
		case current.Get("metadata.deletionTimestamp").Exists():
			return request, fmt.Errorf("%s is being deleted", name)
		}
		draft := newDraft(name, current)
		if edit(draft); draft.err != nil {
			return request, draft.err
		}
		if revisionMark(draft.Resource) != revisionMark(current) {
			sent = draft.Resource
		}
		if current == "" {
			return client.Write(http.MethodPost, collection, draft.Resource), nil
		}
		return client.Write(http.MethodPut, collection.Child(name.ID()), draft.Resource), nil
	}}
	written, err := client.Send(ctx, change)
	if current == "" && rest.IsStatus(err, http.StatusConflict) { // someone else created it meanwhile
		written, err = client.Send(ctx, change)
	}
	if written == "" && err == nil {
		return current, nil
	}
	return written, err
}

// isOutcomeOf tells whether a write that makes a revision was made though its answer was lost. It has a nonce or
// a name that nobody else would send. Any other write is harmless to repeat.
func isOutcomeOf(sent, current resource.Resource) bool {
	mark := revisionMark(sent)
	return mark != "" && mark == revisionMark(current)
}

func revisionMark(r resource.Resource) string {
	return r.Text("spec.template.metadata.name") + r.Get("spec.template.metadata.labels").Map()[nonceLabel].Str
}
