package storage

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
)

// Search says what a match must tell of each object.
type Search struct {
	Fields     Fields
	Projection Projection
	Versions   bool                                  // noncurrent versions too
	Project    func(context.Context) (string, error) // asked only where buckets must be listed
}

// Match yields the buckets, folders and objects that a URL names, wildcards included. Where an object and a folder
// share a plain name, that is the object, unless it ends in a slash or versions are wanted.
func (c *Client) Match(ctx context.Context, pattern URL, search Search) Objects {
	return func(yield func(Object, error) bool) {
		m := matcher{Client: c, Search: search, yield: yield}
		if err := m.buckets(ctx, pattern); err != nil && !errors.Is(err, errEnough) {
			yield(Object{}, err)
		}
	}
}

// errEnough unwinds a match whose reader has stopped.
var errEnough = errors.New("no more matches are wanted")

type matcher struct {
	*Client
	Search
	yield func(Object, error) bool
}

func (m matcher) found(object Object) error {
	if !m.yield(object, nil) {
		return errEnough
	}
	return nil
}

func (m matcher) buckets(ctx context.Context, pattern URL) error {
	if pattern.Bucket != "" && !HasWildcard(pattern.Bucket) {
		return m.inBucket(ctx, Object{URL: URL{Bucket: pattern.Bucket}, IsFolder: true}, pattern)
	}
	wanted, err := Pattern(cmp.Or(pattern.Bucket, "*"))
	if err != nil {
		return err
	}
	project, err := m.Project(ctx)
	if err != nil {
		return err
	}
	for bucket, err := range m.Buckets(ctx, project, "", cmp.Or(m.Projection, NoACL)) {
		if name := bucket.Text("name"); err == nil && wanted.MatchString(name) {
			err = m.inBucket(ctx, Object{URL: URL{Bucket: name}, IsFolder: true, Raw: bucket}, pattern)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m matcher) inBucket(ctx context.Context, bucket Object, pattern URL) error {
	switch pattern.Bucket = bucket.Bucket; {
	case pattern.Name == "":
		return m.found(bucket)
	case HasWildcard(pattern.Name):
		return m.wildcard(ctx, bucket.URL, pattern)
	default:
		return m.plain(ctx, pattern)
	}
}

func (m matcher) plain(ctx context.Context, at URL) error {
	if m.Versions && at.Generation == 0 {
		if err := m.versions(ctx, at); err != nil {
			return err
		}
	} else if object, err := m.Object(ctx, at, m.Projection); err == nil {
		if err := m.found(object); err != nil || !strings.HasSuffix(at.Name, "/") {
			return err
		}
	} else if !IsNotFound(err) {
		return err
	}
	if at.Generation != 0 {
		return nil
	}
	if occupied, err := m.occupied(ctx, at.Folder()); !occupied {
		return err
	}
	return m.found(Object{URL: at.Folder(), IsFolder: true})
}

func (m matcher) versions(ctx context.Context, at URL) error {
	for object, err := range m.List(ctx, at, Listing{Fields: m.Fields, Projection: m.Projection, Versions: true, Shallow: true}) {
		if err != nil || object.Name != at.Name {
			return err
		}
		if err := m.found(object); err != nil {
			return err
		}
	}
	return nil
}

// occupied tells whether anything lies in a folder.
func (m matcher) occupied(ctx context.Context, folder URL) (bool, error) {
	request := m.request(http.MethodGet, URL{Bucket: folder.Bucket}.path()+"/o")
	request.Query.Set("prefix", folder.Name)
	request.Query.Set("maxResults", "1")
	if m.Versions {
		request.Query.Set("versions", "true")
	}
	page, err := m.API.Do(ctx, request)
	if err != nil || page.Get("items.0").Exists() || page.Text("nextPageToken") == "" {
		return err == nil && page.Get("items.0").Exists(), err
	}
	for _, err := range m.List(ctx, folder, Listing{Fields: Names, Versions: m.Versions}) { // a page may be empty and not the last
		return err == nil, err
	}
	return false, nil
}

// wildcard matches a pattern under a folder, one level at a time until a ** calls for everything.
func (m matcher) wildcard(ctx context.Context, folder, pattern URL) error {
	first := strings.IndexAny(pattern.Name+"*", wildcards)
	prefix := URL{Bucket: folder.Bucket, Name: folder.Name + pattern.Name[:first]}
	level, below, onlyFolders := strings.Cut(pattern.Name[first:], "/")
	deep := strings.Contains(level, "**")
	if deep {
		level, below, onlyFolders = pattern.Name[first:], "", false
	}
	wanted, err := Pattern(pattern.Name[:first] + level)
	if err != nil {
		return err
	}
	listing := Listing{Fields: m.Fields, Projection: m.Projection, Versions: m.Versions || pattern.Generation != 0, Shallow: !deep}
	for object, err := range m.List(ctx, prefix, listing) {
		name := strings.TrimPrefix(object.Name, folder.Name)
		if object.IsFolder && !strings.HasSuffix(pattern.Name[:first]+level, "/") {
			name = strings.TrimSuffix(name, "/")
		}
		switch {
		case err != nil:
		case !wanted.MatchString(name), onlyFolders && !object.IsFolder:
		case below != "":
			err = m.wildcard(ctx, object.URL, URL{Name: below, Generation: pattern.Generation})
		case pattern.Generation == 0 || pattern.Generation == object.Generation:
			err = m.found(object)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Lookup is the object with exactly this name, or else the folder.
func (c *Client) Lookup(ctx context.Context, at URL) (found Object, exists bool, err error) {
	m := matcher{Client: c, yield: func(object Object, _ error) bool {
		found, exists = object, true
		return true
	}}
	err = m.plain(ctx, at)
	return found, exists, err
}
