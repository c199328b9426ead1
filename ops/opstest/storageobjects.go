package opstest

import (
	"cmp"
	"crypto/md5"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// firstGeneration is that of each name's first version, so that the order of parallel writes leaves no trace.
const firstGeneration = 1741093567890001

// writableFields are those of an object that a client may set.
var writableFields = []string{
	"acl", "cacheControl", "contentDisposition", "contentEncoding", "contentLanguage", "contentType", "customTime",
	"eventBasedHold", "kmsKeyName", "metadata", "storageClass", "temporaryHold",
}

type version struct {
	bucket, name, content      string
	crc32c, md5                string
	fields                     Object
	generation, metageneration int
	noncurrent                 bool
}

func init() {
	maps.Copy(storageHandlers, map[string]func(*storageCall) (Object, error){
		"storage.objects.get":     onObject(func(c *storageCall, _ *bucket, v *version) (Object, error) { return c.project(v), nil }),
		"storage.objects.patch":   onObject(patchObject),
		"storage.objects.delete":  onObject(deleteObject),
		"storage.objects.list":    onBucket(listObjects),
		"storage.objects.rewrite": rewriteObject,
		"storage.objects.move":    onBucket(moveObject),
	})
}

// findVersion returns the version with that generation, or with none the live one.
func (s *Server) findVersion(bucket, name, generation string) (*version, error) {
	b, err := s.bucket(bucket)
	if err != nil {
		return nil, err
	}
	for _, v := range b.objects[name] {
		if generation == "" && !v.noncurrent || generation == strconv.Itoa(v.generation) {
			return v, nil
		}
	}
	return nil, apiError{http.StatusNotFound, "notFound", "No such object: " + bucket + "/" + name}
}

func onObject(serve func(*storageCall, *bucket, *version) (Object, error)) func(*storageCall) (Object, error) {
	return onBucket(func(c *storageCall, b *bucket) (Object, error) {
		v, err := c.findVersion(b.name, c.names["object"], c.query.Get("generation"))
		if err == nil {
			err = c.checkConditions(v)
		}
		if err != nil {
			return nil, err
		}
		return serve(c, b, v)
	})
}

// checkConditions takes nil for an object that does not exist.
func (c *storageCall) checkConditions(v *version) error {
	v = cmp.Or(v, &version{})
	return cmp.Or(c.checkNumber("ifGenerationMatch", strconv.Itoa(v.generation)), c.checkNumber("ifMetagenerationMatch", strconv.Itoa(v.metageneration)))
}

func crc32cOf(content string) string {
	return base64.StdEncoding.EncodeToString(binary.BigEndian.AppendUint32(nil, crc32.Checksum([]byte(content), crc32.MakeTable(crc32.Castagnoli))))
}

func md5Of(content string) string {
	sum := md5.Sum([]byte(content))
	return base64.StdEncoding.EncodeToString(sum[:])
}

// put makes a new live version.
func (b *bucket) put(name, content string, fields Object) *version {
	b.retire(name)
	v := &version{bucket: b.name, name: name, content: content, crc32c: crc32cOf(content), md5: md5Of(content)}
	v.generation, v.metageneration, v.fields = firstGeneration+b.writes[name], 1, Object{"storageClass": b.fields["storageClass"]}
	v.set(fields)
	b.writes[name]++
	b.objects[name], b.sorted = append(b.objects[name], v), nil
	return v
}

func (v *version) set(fields Object) {
	fields = maps.Clone(fields)
	maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(writableFields, key) })
	v.fields = mergePatch(v.fields, fields)
	v.fields["storageClass"] = strings.ToUpper(text(v.fields, "storageClass"))
	if when, ok := strings.CutSuffix(text(v.fields, "customTime"), "+00:00"); ok {
		v.fields["customTime"] = when + "Z"
	}
	maps.DeleteFunc(v.fields, func(_ string, value any) bool {
		return slices.Contains([]string{"{}", "[]", `""`, "false"}, encode(value))
	})
}

// retire ends the live version, which a bucket with versioning keeps.
func (b *bucket) retire(name string) {
	for _, v := range b.objects[name] {
		if child(b.fields, "versioning")["enabled"] == true {
			v.noncurrent = true
		} else if !v.noncurrent {
			b.drop(v)
			return
		}
	}
}

func (b *bucket) drop(gone *version) {
	if b.objects[gone.name] = slices.DeleteFunc(b.objects[gone.name], func(v *version) bool { return v == gone }); len(b.objects[gone.name]) == 0 {
		delete(b.objects, gone.name)
		b.sorted = nil
	}
}

// project is a version as the request wants to see it.
func (c *storageCall) project(v *version) Object {
	generation, path := strconv.Itoa(v.generation), "storage/v1/b/"+v.bucket+"/o/"+url.PathEscape(v.name)
	r := mergePatch(Object{
		"kind": "storage#object", "id": v.bucket + "/" + v.name + "/" + generation, "bucket": v.bucket, "name": v.name,
		"selfLink": "https://www.googleapis.com/" + path, "mediaLink": c.origin() + "/download/" + path + "?generation=" + generation + "&alt=media",
		"generation": generation, "metageneration": strconv.Itoa(v.metageneration), "etag": fingerprint(v.generation + v.metageneration<<20),
		"size": strconv.Itoa(len(v.content)), "crc32c": v.crc32c, "md5Hash": v.md5,
		"timeCreated": storageTime, "updated": storageTime, "timeStorageClassUpdated": storageTime,
	}, v.fields)
	if v.noncurrent {
		r["timeDeleted"] = storageTime
	}
	if c.query.Get("projection") != "full" {
		delete(r, "acl")
	}
	return r
}

func (c *storageCall) origin() string {
	if c.request.TLS != nil {
		return "https://" + c.request.Host
	}
	return "http://" + c.request.Host
}

func patchObject(c *storageCall, _ *bucket, v *version) (Object, error) {
	v.set(c.body)
	v.metageneration++
	return c.project(v), nil
}

func deleteObject(c *storageCall, b *bucket, v *version) (Object, error) {
	switch {
	case v.fields["temporaryHold"] == true:
		return nil, apiError{http.StatusForbidden, "retentionPolicyNotMet", "Object '" + v.name + "' is under active Temporary hold and cannot be deleted."}
	case c.query.Has("generation"):
		b.drop(v)
	default:
		b.retire(v.name)
	}
	return nil, nil
}

// write stores what a client sent, if its conditions and checksums hold.
func (c *storageCall) write(bucket, name, content string, fields Object) (*version, error) {
	b, err := c.checkWrite(bucket, name)
	if err != nil {
		return nil, err
	}
	for field, sum := range map[string]func(string) string{"crc32c": crc32cOf, "md5Hash": md5Of} {
		if claimed := text(fields, field); claimed != "" && claimed != sum(content) {
			return nil, invalid("Provided %s %q doesn't match calculated %[1]s %[3]q.", field, claimed, sum(content))
		}
	}
	fields = maps.Clone(fields)
	if key := cmp.Or(c.query.Get("kmsKeyName"), c.query.Get("destinationKmsKeyName")); key != "" {
		fields["kmsKeyName"] = key
	}
	if acl := cmp.Or(c.query.Get("predefinedAcl"), c.query.Get("destinationPredefinedAcl")); acl != "" {
		entity, known := map[string]string{
			"publicRead": "allUsers", "authenticatedRead": "allAuthenticatedUsers", "private": "user-owner", "projectPrivate": "project-viewers-123456789012",
			"bucketOwnerRead": "project-owners-123456789012", "bucketOwnerFullControl": "project-editors-123456789012",
		}[acl]
		if !known {
			return nil, invalid("Invalid value for predefinedAcl: '%s'", acl)
		}
		fields["acl"] = []any{Object{"kind": "storage#objectAccessControl", "bucket": bucket, "object": name, "entity": entity, "role": "READER"}}
	}
	return b.put(name, content, fields), nil
}

func (c *storageCall) checkWrite(bucket, name string) (*bucket, error) {
	b, err := c.bucket(bucket)
	if err != nil {
		return nil, err
	}
	if name == "" || name == "." || name == ".." || strings.ContainsAny(name, "\r\n") {
		return nil, invalid("The specified object name is not valid.")
	}
	live, _ := c.findVersion(bucket, name, "")
	return b, c.checkConditions(live)
}

// rewriteObject takes two calls for a large object, as Google's may.
func rewriteObject(c *storageCall) (Object, error) {
	const atOnce = 1 << 20
	source, err := c.findVersion(c.names["sourceBucket"], c.names["sourceObject"], c.query.Get("sourceGeneration"))
	if err != nil {
		return nil, err
	}
	size := strconv.Itoa(len(source.content))
	answer := Object{"kind": "storage#rewriteResponse", "objectSize": size}
	if len(source.content) > atOnce && !c.query.Has("rewriteToken") {
		return mergePatch(answer, Object{"done": false, "totalBytesRewritten": strconv.Itoa(atOnce), "rewriteToken": "half"}), nil
	}
	fields := c.body
	if !slices.ContainsFunc(writableFields, func(key string) bool { return fields[key] != nil }) {
		fields = maps.Clone(source.fields)
		for _, key := range []string{"acl", "storageClass", "kmsKeyName", "temporaryHold", "eventBasedHold"} {
			delete(fields, key)
		}
	}
	v, err := c.write(c.names["destinationBucket"], c.names["destinationObject"], source.content, fields)
	if err != nil {
		return nil, err
	}
	return mergePatch(answer, Object{"done": true, "totalBytesRewritten": size, "resource": c.project(v)}), nil
}

func moveObject(c *storageCall, b *bucket) (Object, error) {
	source, err := c.findVersion(b.name, c.names["sourceObject"], "")
	if err == nil {
		err = c.checkNumber("ifSourceGenerationMatch", strconv.Itoa(source.generation))
	}
	if err != nil {
		return nil, err
	}
	v, err := c.write(b.name, c.names["destinationObject"], source.content, source.fields)
	if err != nil {
		return nil, err
	}
	b.retire(source.name)
	return c.project(v), nil
}

// listObjects ends a page between two names. Its token is the first name of the next.
func listObjects(c *storageCall, b *bucket) (Object, error) {
	if b.sorted == nil {
		b.sorted = slices.Sorted(maps.Keys(b.objects))
	}
	prefix, delimiter := c.query.Get("prefix"), c.query.Get("delimiter")
	most, _ := strconv.Atoi(c.query.Get("maxResults"))
	first, _ := slices.BinarySearch(b.sorted, max(prefix, c.query.Get("startOffset"), c.query.Get("pageToken")))
	var (
		page     = Object{"kind": "storage#objects"}
		items    []Object
		prefixes []string
	)
	for _, name := range b.sorted[first:] {
		rest, matches := strings.CutPrefix(name, prefix)
		if !matches {
			break
		}
		versions := slices.DeleteFunc(slices.Clone(b.objects[name]), func(v *version) bool {
			return v.noncurrent && !strings.EqualFold(c.query.Get("versions"), "true")
		})
		if len(versions) == 0 || len(prefixes) > 0 && strings.HasPrefix(name, prefixes[len(prefixes)-1]) {
			continue
		}
		if len(items)+len(prefixes) >= min(cmp.Or(most, 1000), 1000) {
			page["nextPageToken"] = name
			break
		}
		if folder, _, nested := strings.Cut(rest, delimiter); nested && delimiter != "" {
			prefixes = append(prefixes, prefix+folder+delimiter)
			continue
		}
		for _, v := range versions {
			items = append(items, c.project(v))
		}
	}
	setList(page, "items", items)
	setList(page, "prefixes", prefixes)
	return page, nil
}
