package opstest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"strings"
	"unicode/utf8"
)

// PutStorage adds a bucket, gs://BUCKET, or a version of an object, gs://BUCKET/NAME, as a world does. Beside the API's
// fields a bucket may have "project" and "policy", and an object has "content" or "base64". A #LABEL tells versions apart.
func (s *Server) PutStorage(url string, fields Object) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.putStorage(url, fields)
}

func (s *Server) putStorage(url string, fields Object) {
	url, _, _ = strings.Cut(strings.TrimPrefix(url, "gs://"), "#")
	name, object, isObject := strings.Cut(url, "/")
	fields, _ = decode(encode(fields))
	if !isObject {
		project, policy := cmp.Or(text(fields, "project"), Project), child(fields, "policy")
		delete(fields, "project")
		delete(fields, "policy")
		maps.Copy(s.putBucket(project, name, fields).policy, policy)
		return
	}
	if s.storage.buckets[name] == nil {
		s.putBucket(Project, name, nil)
	}
	binary, _ := base64.StdEncoding.DecodeString(text(fields, "base64"))
	s.storage.buckets[name].put(object, text(fields, "content")+string(binary), mergePatch(Object{"contentType": "text/plain"}, fields))
}

// Contents are the live objects of a bucket, by name.
func (s *Server) Contents(bucket string) map[string]string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	contents := map[string]string{}
	if b := s.storage.buckets[bucket]; b != nil {
		for name := range b.objects {
			if v, err := s.findVersion(bucket, name, ""); err == nil {
				contents[name] = v.content
			}
		}
	}
	return contents
}

// addTo describes each bucket, and each version of an object in one field.
func (s *storageState) addTo(state State) {
	for name, b := range s.buckets {
		state["gs://"+name] = encode(mergePatch(Object{"project": b.project, "policy": b.policy}, b.fields))
		for _, versions := range b.objects {
			for _, v := range versions {
				state[v.stateKey()] = encode(Object{"object": mergePatch(Object{"content": v.summary(), "write": v.generation - firstGeneration + 1}, v.fields)})
			}
		}
	}
}

func (v *version) stateKey() string {
	if v.noncurrent {
		return fmt.Sprintf("gs://%s/%s#%d", v.bucket, v.name, v.generation)
	}
	return "gs://" + v.bucket + "/" + v.name
}

// summary is the content, where that is short text.
func (v *version) summary() string {
	if len(v.content) <= 100 && utf8.ValidString(v.content) {
		return v.content
	}
	return cmp.Or(listArchive(v.content), fmt.Sprintf("%d bytes with MD5 %s", len(v.content), v.md5))
}

// PutObject adds a version of an object with any bytes, and its bucket if need be.
func (s *Server) PutObject(bucket, name, content string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.storage.buckets[bucket] == nil {
		s.putBucket(Project, bucket, nil)
	}
	s.storage.buckets[bucket].put(name, content, Object{"contentType": "application/octet-stream"})
}
