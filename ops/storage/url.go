package storage

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Scheme starts every URL.
const Scheme = "gs://"

// URL names an object, a bucket when it has no Name, or all buckets when it has no Bucket either.
type URL struct {
	Bucket, Name string
	Generation   int64 // 0 for the live version
}

// ParseURL reads gs://BUCKET/NAME#GENERATION.
func ParseURL(text string) (URL, error) {
	if len(text) < len(Scheme) || !strings.EqualFold(text[:len(Scheme)], Scheme) {
		return URL{}, fmt.Errorf("%q is not a Cloud Storage URL, such as gs://BUCKET/NAME", text)
	}
	var u URL
	var hasSlash bool
	u.Bucket, u.Name, hasSlash = strings.Cut(text[len(Scheme):], "/")
	if i := strings.LastIndexByte(u.Name, '#'); i > 0 {
		if generation, err := strconv.ParseUint(u.Name[i+1:], 10, 63); err == nil && generation > 0 {
			u.Name, u.Generation = u.Name[:i], int64(generation)
		}
	}
	switch {
	case u.Bucket == "" && hasSlash:
		return URL{}, fmt.Errorf("%q has no bucket; check for an unset variable", text)
	case u.Name == "/":
		return URL{}, fmt.Errorf("%q has nothing between its last two slashes; check for an unset variable", text)
	case strings.Trim(u.Bucket, ".") == "" && u.Bucket != "", strings.ContainsFunc(u.Bucket, func(r rune) bool { return r <= ' ' }):
		return URL{}, fmt.Errorf("%q is not a bucket's name", u.Bucket)
	}
	return u, nil
}

// CheckName refuses a name that no object can have.
func (u URL) CheckName() error {
	const longest = 1024
	if u.Name == "" || u.Name == "." || u.Name == ".." || len(u.Name) > longest || strings.ContainsAny(u.Name, "\r\n") || !utf8.ValidString(u.Name) {
		return fmt.Errorf("%q cannot be an object's name, which is 1 to %d bytes of UTF-8 with no line break", u.Name, longest)
	}
	return nil
}

// IsBucket tells whether the URL names a bucket and nothing in it.
func (u URL) IsBucket() bool { return u.Bucket != "" && u.Name == "" }

// Live is the URL without its generation.
func (u URL) Live() URL { return URL{Bucket: u.Bucket, Name: u.Name} }

// Folder is the URL as the prefix of what lies under it.
func (u URL) Folder() URL {
	if u.Name != "" && !strings.HasSuffix(u.Name, "/") {
		u.Name += "/"
	}
	return u.Live()
}

func (u URL) String() string {
	switch {
	case u.Bucket == "":
		return Scheme
	case u.Generation == 0:
		return Scheme + u.Bucket + "/" + u.Name
	default:
		return Scheme + u.Bucket + "/" + u.Name + "#" + strconv.FormatInt(u.Generation, 10)
	}
}
