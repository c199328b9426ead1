package config

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

// ErrNotKept is an edit that reached a View but not the disk.
var ErrNotKept = errors.New("this lasts only until the script ends")

// View is the store as one script sees it: the settings and accounts at its first command, and its own edits since.
// Terraform runs provisioners in parallel, so without it one's sign-in or project would redirect the others.
// The zero value is ready, and nil sees the store as it is.
type View struct {
	OneCommand bool // nothing comes after an edit, so one that is not stored has failed

	mutex  sync.Mutex
	copies map[string]Contents // by the store's path
	edited bool
}

// Edited tells whether the script has changed a setting or an account.
func (v *View) Edited() bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return v.edited
}

func (v *View) read(store Store) (Contents, error) {
	if v == nil {
		return store.Read()
	}
	return v.edit(store, func(*Contents) {})
}

func (v *View) update(ctx context.Context, store Store, edit func(*Contents)) error {
	storeErr := store.Update(ctx, edit)
	if v == nil || v.OneCommand {
		return storeErr
	}
	// Whatever became of the disk, the script's next command must not go by the old value.
	_, err := v.edit(store, func(contents *Contents) { edit(contents); v.edited = true })
	if err == nil && storeErr != nil {
		err = fmt.Errorf("%w: %w", ErrNotKept, storeErr)
	}
	return err
}

// edit changes the view of a store, and returns it. The first look starts it from the disk.
func (v *View) edit(store Store, change func(*Contents)) (seen Contents, err error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if seen = v.copies[store.Path]; seen.Script == "" {
		if seen, err = store.Read(); err != nil {
			return seen, err
		}
		seen.Script = rand.Text()
	}
	seen = seen.clone()
	change(&seen)
	if v.copies == nil {
		v.copies = map[string]Contents{}
	}
	v.copies[store.Path] = seen
	return seen, nil
}

// clone lets a running command keep what it read while the next edit is made.
func (c Contents) clone() Contents {
	c.Configurations, c.Replaced, c.Hidden = c.Configurations.clone(), c.Replaced.clone(), c.Hidden.clone()
	c.Accounts, c.Origins, c.Created = maps.Clone(c.Accounts), maps.Clone(c.Origins), slices.Clone(c.Created)
	return c
}

func (n Named) clone() Named {
	copied := Named{}
	for name, values := range n {
		copied[name] = maps.Clone(values)
	}
	return copied
}
