package storage

import (
	"context"
	"fmt"
	"net/http"

	"github.com/gcops/gcops/ops/rest"
)

// Attributes are what a writer may say of an object.
type Attributes struct {
	ContentType        string            `json:"contentType,omitempty"`
	CacheControl       string            `json:"cacheControl,omitempty"`
	ContentDisposition string            `json:"contentDisposition,omitempty"`
	ContentEncoding    string            `json:"contentEncoding,omitempty"`
	ContentLanguage    string            `json:"contentLanguage,omitempty"`
	CustomTime         string            `json:"customTime,omitempty"`
	StorageClass       string            `json:"storageClass,omitempty"`
	MD5                string            `json:"md5Hash,omitempty"`
	Metadata           map[string]string `json:"metadata,omitempty"`
	KMSKey             string            `json:"-"`
	PredefinedACL      string            `json:"-"`
}

// Write says where a new object goes, and what it may replace.
type Write struct {
	To URL
	Attributes
	Condition Condition
	Seen      *int64            // the live generation, or 0 for none, where the caller knows it; that saves a request
	Moved     func(bytes int64) // hears of progress, which is negative when bytes must be sent again; may be nil
}

func (w Write) moved(bytes int64) {
	if w.Moved != nil {
		w.Moved(bytes)
	}
}

// attempt writes an object under a condition, and says which bytes it sent.
type attempt func(Condition) (Object, Checksum, error)

// guarded makes a write conditional on the version that it replaces. If another writer gets in first, the write
// starts again, up to the given number of times. But once an answer was lost, that writer may have come second.
func (c *Client) guarded(ctx context.Context, w Write, restarts int, write attempt) (Object, error) {
	if err := w.To.CheckName(); err != nil {
		return Object{}, err
	}
	condition := w.Condition
	if condition.Generation != nil {
		restarts = 0
	} else if condition.Generation = w.Seen; w.Seen == nil {
		live, err := c.live(ctx, w.To)
		if err != nil {
			return Object{}, err
		}
		condition.Generation = &live.Generation
	}
	for ; ; restarts-- {
		written, sum, err := write(condition)
		if sourceGone := IsNotFound(err) && mayHaveActed(err); !sourceGone && !rest.IsStatus(err, http.StatusPreconditionFailed) {
			return written, err
		}
		live, lookErr := c.live(ctx, w.To)
		switch {
		case lookErr != nil || live.Generation == *condition.Generation:
			return Object{}, err
		case mayHaveActed(err) && sum.Matches(live):
			return live, nil
		case w.Condition.Generation != nil:
			return Object{}, err
		case mayHaveActed(err) || restarts == 0:
			return Object{}, fmt.Errorf("someone else wrote %s meanwhile, and their version was kept; run the command again to replace it", w.To)
		}
		condition.Generation = &live.Generation
	}
}

// live is the zero Object where there is none. Whoever may create objects but not read them can only add new ones.
func (c *Client) live(ctx context.Context, at URL) (Object, error) {
	object, err := c.Object(ctx, at, NoACL)
	if IsNotFound(err) || rest.IsStatus(err, http.StatusForbidden) {
		return Object{}, nil
	}
	return object, err
}

// mostRestarts outlasts the other writers of one object in a parallel Terraform run.
const mostRestarts = 20
