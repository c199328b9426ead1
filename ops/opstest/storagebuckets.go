package opstest

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// storageTime is when everything in Storage happens, so that two runs leave the same state.
const storageTime = "2025-03-04T13:06:07.890Z"

type bucket struct {
	name, project  string
	fields         Object
	metageneration int
	policy         Object
	objects        map[string][]*version // by name, oldest first; only the last can be live
	writes         map[string]int        // how often each name was written
	sorted         []string              // the names in order, until one is added or removed
}

func init() {
	maps.Copy(storageHandlers, map[string]func(*storageCall) (Object, error){
		"storage.buckets.insert":           insertBucket,
		"storage.buckets.list":             listBuckets,
		"storage.buckets.get":              onBucket(func(_ *storageCall, b *bucket) (Object, error) { return b.resource(), nil }),
		"storage.buckets.patch":            onBucket(patchBucket),
		"storage.buckets.delete":           onBucket(deleteBucket),
		"storage.buckets.getIamPolicy":     onBucket(getBucketPolicy),
		"storage.buckets.setIamPolicy":     onBucket(setBucketPolicy),
		"storage.buckets.getStorageLayout": onBucket(storageLayout),
		"storage.managedFolders.list":      onBucket(func(*storageCall, *bucket) (Object, error) { return Object{"kind": "storage#managedFolders"}, nil }),
		"storage.projects.serviceAccount.get": func(c *storageCall) (Object, error) { //nolint:unparam // a handler's signature
			return Object{"kind": "storage#serviceAccount", "email_address": "service-" + c.names["projectId"] + "@gs-project-accounts.iam.gserviceaccount.com"}, nil
		},
	})
}

func (s *Server) bucket(name string) (*bucket, error) {
	if b := s.storage.buckets[name]; b != nil {
		return b, nil
	}
	return nil, apiError{http.StatusNotFound, "notFound", "The specified bucket does not exist."}
}

func onBucket(serve func(*storageCall, *bucket) (Object, error)) func(*storageCall) (Object, error) {
	return func(c *storageCall) (Object, error) {
		b, err := c.bucket(c.names["bucket"])
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(c.method.ID, "storage.buckets.") {
			if err := c.checkNumber("ifMetagenerationMatch", strconv.Itoa(b.metageneration)); err != nil {
				return nil, err
			}
		}
		return serve(c, b)
	}
}

func (s *Server) putBucket(project, name string, fields Object) *bucket {
	b := &bucket{name: name, project: project, metageneration: 1, policy: Object{}, objects: map[string][]*version{}, writes: map[string]int{}}
	b.fields = mergePatch(Object{"location": "US", "storageClass": "STANDARD", "iamConfiguration": Object{
		"uniformBucketLevelAccess": Object{"enabled": false}, "publicAccessPrevention": "inherited",
	}}, fields)
	b.normalize()
	if s.storage.buckets == nil {
		s.storage.buckets = map[string]*bucket{}
	}
	s.storage.buckets[name] = b
	return b
}

// normalize does what the server does to settings: one spelling for each, and no trace of those that are empty.
func (b *bucket) normalize() {
	for _, computed := range []string{"name", "id", "kind", "selfLink", "etag", "projectNumber", "generation", "metageneration", "timeCreated", "updated", "locationType"} {
		delete(b.fields, computed)
	}
	for _, key := range []string{"location", "storageClass"} {
		b.fields[key] = strings.ToUpper(cmp.Or(text(b.fields, key), "STANDARD"))
	}
	if access := child(b.fields, "iamConfiguration"); access != nil {
		if older := child(access, "bucketPolicyOnly"); older != nil {
			access["uniformBucketLevelAccess"] = older
			delete(access, "bucketPolicyOnly")
		}
		access["publicAccessPrevention"] = cmp.Or(text(access, "publicAccessPrevention"), "inherited")
	}
	for _, key := range []string{"retentionPolicy", "softDeletePolicy"} {
		for name, value := range child(b.fields, key) { // an int64 is a string, and a time ends in Z, however they were sent
			child(b.fields, key)[name] = strings.Replace(fmt.Sprint(value), "000+00:00", "Z", 1)
		}
	}
	maps.DeleteFunc(b.fields, func(_ string, value any) bool {
		return slices.Contains([]string{"{}", "[]", `{"rule":[]}`}, encode(value))
	})
}

func (b *bucket) resource() Object {
	locationType := "multi-region"
	if strings.Contains(text(b.fields, "location"), "-") {
		locationType = "region"
	}
	r := mergePatch(Object{
		"kind": "storage#bucket", "id": b.name, "name": b.name, "selfLink": "https://www.googleapis.com/storage/v1/b/" + b.name,
		"projectNumber": "123456789012", "generation": strconv.Itoa(firstGeneration), "metageneration": strconv.Itoa(b.metageneration),
		"etag": fingerprint(b.metageneration), "timeCreated": storageTime, "updated": storageTime, "locationType": locationType,
	}, b.fields)
	if access := child(r, "iamConfiguration"); access != nil {
		access["bucketPolicyOnly"] = access["uniformBucketLevelAccess"]
	}
	return r
}

var bucketName = regexp.MustCompile(`^[a-z0-9][-a-z0-9_.]{1,220}[a-z0-9]$`)

func insertBucket(c *storageCall) (Object, error) {
	name := text(c.body, "name")
	if !bucketName.MatchString(name) {
		return nil, invalid("Invalid bucket name: '%s'", name)
	}
	if c.storage.buckets[name] != nil {
		return nil, apiError{http.StatusConflict, "conflict", "The requested bucket name is not available."}
	}
	return c.putBucket(c.query.Get("project"), name, c.body).resource(), nil
}

func listBuckets(c *storageCall) (Object, error) { //nolint:unparam // a handler's signature
	var items []Object
	for _, name := range slices.Sorted(maps.Keys(c.storage.buckets)) {
		if b := c.storage.buckets[name]; b.project == c.query.Get("project") && strings.HasPrefix(name, c.query.Get("prefix")) {
			items = append(items, b.resource())
		}
	}
	page := Object{"kind": "storage#buckets"}
	setList(page, "items", items)
	return page, nil
}

func patchBucket(c *storageCall, b *bucket) (Object, error) {
	b.fields = mergePatch(b.fields, c.body)
	b.normalize()
	b.metageneration++
	return b.resource(), nil
}

func deleteBucket(c *storageCall, b *bucket) (Object, error) {
	if len(b.objects) > 0 {
		return nil, apiError{http.StatusConflict, "conflict", "The bucket you tried to delete is not empty."}
	}
	delete(c.storage.buckets, b.name)
	return nil, nil
}

func storageLayout(_ *storageCall, b *bucket) (Object, error) {
	r := b.resource()
	return Object{"kind": "storage#storageLayout", "bucket": b.name, "location": r["location"], "locationType": r["locationType"]}, nil
}

func getBucketPolicy(_ *storageCall, b *bucket) (Object, error) {
	policy := Object{"kind": "storage#policy", "resourceId": "projects/_/buckets/" + b.name, "version": 1, "etag": fingerprint(b.policy)}
	setList(policy, "bindings", children(b.policy, "bindings"))
	if slices.ContainsFunc(children(b.policy, "bindings"), func(binding Object) bool { return binding["condition"] != nil }) {
		policy["version"] = 3
	}
	return policy, nil
}

func setBucketPolicy(c *storageCall, b *bucket) (Object, error) {
	if etag := text(c.body, "etag"); etag != "" && strings.NewReplacer("+", "-", "/", "_").Replace(etag) != fingerprint(b.policy) {
		return nil, conditionNotMet("At least one of the pre-conditions you specified did not hold.")
	}
	b.policy = Object{}
	setList(b.policy, "bindings", children(c.body, "bindings"))
	return getBucketPolicy(c, b)
}
