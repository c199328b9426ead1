package work

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

const plainTime = "2006-01-02T15:04:05Z"

// timeAt is "" where there is no time.
func timeAt(r resource.Resource, path, layout string) string {
	moment, err := time.Parse(time.RFC3339, r.Text(path))
	if err != nil {
		return ""
	}
	return moment.UTC().Format(layout)
}

// detail is one line of an object's full description, with its title in each tool. A tool with no title lacks it.
type detail struct{ path, gcloud, gsutil string }

var details = []detail{
	{"timeCreated", "Creation Time", "Creation time"},
	{"updated", "Update Time", "Update time"},
	{"timeStorageClassUpdated", "Storage Class Update Time", "Storage class update time"},
	{"storageClass", "Storage Class", "Storage class"},
	{"temporaryHold", "Temporary Hold", "Temporary Hold"},
	{"eventBasedHold", "Event-Based Hold", "Event-Based Hold"},
	{"retentionExpirationTime", "Retention Expiration", "Retention Expiration"},
	{"retention", "Retention Settings", ""},
	{"kmsKeyName", "KMS Key", "KMS key"},
	{"cacheControl", "Cache-Control", "Cache-Control"},
	{"contentDisposition", "Content-Disposition", "Content-Disposition"},
	{"contentEncoding", "Content-Encoding", "Content-Encoding"},
	{"contentLanguage", "Content-Language", "Content-Language"},
	{"size", "Content-Length", "Content-Length"},
	{"contentType", "Content-Type", "Content-Type"},
	{"componentCount", "Component-Count", "Component-Count"},
	{"customTime", "Custom-Time", "Custom-Time"},
	{"timeDeleted", "Noncurrent Time", "Noncurrent time"},
	{"metadata", "Additional Properties", "Metadata"},
	{"crc32c", "Hash (CRC32C)", "Hash (crc32c)"},
	{"md5Hash", "Hash (MD5)", "Hash (md5)"},
	{"etag", "ETag", "ETag"},
	{"generation", "Generation", "Generation"},
	{"metageneration", "Metageneration", "Metageneration"},
}

func (d detail) text(object resource.Resource, layout string) string {
	switch text := object.Text(d.path); {
	case IsTime(d.path):
		return timeAt(object, d.path, layout)
	case d.path == "contentType":
		return cmp.Or(text, "None")
	case text == "false" && strings.HasSuffix(d.path, "Hold"):
		return ""
	default:
		return text
	}
}

// IsTime tells whether a field of a bucket or an object holds a time.
func IsTime(field string) bool {
	return field == "updated" || strings.HasPrefix(field, "time") || strings.HasSuffix(field, "Time")
}

func gcloudDetails(object resource.Resource) string {
	var out strings.Builder
	line := func(title, text string, isJSON bool) {
		if isJSON && len(text) > len("[]") {
			fmt.Fprintf(&out, "\n  %s:\n  %s", title, strings.ReplaceAll(Indented(resource.Resource(text)), "\n", "\n  "))
		} else if text != "" {
			fmt.Fprintf(&out, "\n  %-29s%s", title+":", text)
		}
	}
	for _, d := range details {
		text := d.text(object, plainTime)
		if text == "true" && strings.HasSuffix(d.path, "Hold") {
			text = "Enabled"
		}
		line(d.gcloud, text, object.Get(d.path).IsObject())
	}
	line("ACL", string(Grants(object, "acl")), true)
	return out.String()
}

func gsutilDetails(object resource.Resource, withACL bool) string {
	var out strings.Builder
	line := func(title, text string) { fmt.Fprintf(&out, "\n    %-24s%s", title+":", text) }
	for _, d := range details {
		switch text := d.text(object, http.TimeFormat); {
		case text == "", d.gsutil == "", d.path == "timeStorageClassUpdated" && object.Text(d.path) == object.Text("timeCreated"):
		case d.path == "metadata":
			line(d.gsutil, "")
			for key, value := range object.Get(d.path).ForEach {
				line("    "+key.Str, value.Str)
			}
		case d.path == "customTime":
			line(d.gsutil, strings.Replace(PythonTime(object.Text(d.path)), "T", " ", 1))
		case strings.HasSuffix(d.path, "Hold"):
			line(d.gsutil, "Enabled")
		default:
			line(d.gsutil, text)
		}
	}
	if withACL {
		line("ACL", Indented(Grants(object, "acl")))
	}
	return out.String()
}

// Stat describes the arguments as gsutil does, or only finds out whether they exist.
func Stat(c *cli.Call, silent bool) error {
	return EachObject(c, storage.Search{}, func(object storage.Object) (err error) {
		url := object.Live()
		if slices.Contains(c.Args, object.String()) {
			url = object.URL
		}
		if !silent {
			_, err = fmt.Fprintf(c.Data(), "%s:%s\n", url, gsutilDetails(object.Raw, false))
		}
		return err
	})
}

// Grants is an access control list without the fields that only say whose it is.
func Grants(holder resource.Resource, path string) resource.Resource {
	var grants []resource.Resource
	for grant := range holder.Items(path) {
		for _, field := range []string{"kind", "id", "selfLink", "etag", "bucket", "object", "generation"} {
			grant = grant.Without(field)
		}
		grants = append(grants, grant)
	}
	return resource.List(grants...)
}
