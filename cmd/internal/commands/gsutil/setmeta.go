package gsutil

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

// change is the new value of one field of an object.
type change struct {
	path  string
	value resource.Resource
}

var changeFlag = cli.Value("set", "NAME[:VALUE]", "A header to set, or with no value to remove; may be repeated", parseChange).
	Alias("h").Merging(cli.Joined).Required()

func parseChange(header string) ([]change, error) {
	name, text, _ := strings.Cut(header, ":")
	name, text = strings.TrimSpace(name), strings.TrimSpace(text)
	path := map[string]string{
		"content-type": "contentType", "cache-control": "cacheControl", "content-disposition": "contentDisposition",
		"content-encoding": "contentEncoding", "content-language": "contentLanguage", "custom-time": "customTime",
	}[strings.ToLower(name)]
	if prefix := "x-goog-meta-"; strings.HasPrefix(strings.ToLower(name), prefix) {
		path = "metadata." + resource.Key(name[len(prefix):]) // unlike cp, setmeta keeps the key's case
	}
	switch {
	case path == "":
		return nil, cli.Unsupportedf("gcops has no header %s", name)
	case text == "":
		return []change{{path, storage.Null}}, nil
	default:
		return []change{{path, resource.String(text)}}, nil
	}
}

var setmeta = &cli.Command{
	Name: "setmeta", Summary: "Change objects' headers and metadata", Flags: cli.Flags{changeFlag},
	Examples: []string{"gcops gsutil setmeta -h Cache-Control:no-cache 'gs://site/**.html'"},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		body := resource.Empty
		for _, each := range changeFlag.Get(c) {
			body = body.With(each.path, each.value)
		}
		var objects []storage.Object
		err := work.EachObject(c, storage.Search{Fields: storage.Names}, func(object storage.Object) error {
			objects = append(objects, object)
			return nil
		})
		if err != nil {
			return err
		}
		updated, err := cli.Each(objects, func(object storage.Object) (storage.Object, error) { return object, c.Storage.Update(c, object, body) })
		if len(updated) > 0 && !silentFlag.Get(c) && !c.DryRun() {
			c.Status("Done: %d updated.", len(updated))
		}
		return err
	}},
}
