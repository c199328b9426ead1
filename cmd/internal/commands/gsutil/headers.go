package gsutil

import (
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/storage"
)

var headerFlag = cli.Value("header", "NAME:VALUE", "An attribute of new objects, or a condition", func(text string) ([]string, error) {
	return []string{text}, new(headers).add(text)
}).Alias("h").Merging(cli.Joined)

// headers is what the uses of -h say.
type headers struct {
	storage.Attributes
	storage.Condition
}

func headersOf(c *cli.Call) (all headers) {
	for _, header := range headerFlag.Get(c) {
		_ = all.add(header) // the flag's parser has tried it
	}
	return all
}

func (h *headers) add(header string) (err error) {
	name, value, _ := strings.Cut(header, ":")
	name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
	field := map[string]*string{
		"content-type": &h.ContentType, "cache-control": &h.CacheControl, "content-disposition": &h.ContentDisposition,
		"content-encoding": &h.ContentEncoding, "content-language": &h.ContentLanguage, "content-md5": &h.MD5, "custom-time": &h.CustomTime,
	}[name]
	switch key, isMetadata := strings.CutPrefix(name, "x-goog-meta-"); {
	case field != nil && value != "":
		*field = value
	case isMetadata && h.Metadata == nil:
		h.Metadata = map[string]string{key: value}
	case isMetadata:
		h.Metadata[key] = value
	case name == "x-goog-if-generation-match":
		h.Generation, err = work.ParseNumber(value)
	case name == "x-goog-if-metageneration-match":
		h.Metageneration, err = work.ParseNumber(value)
	case field != nil:
		err = cli.Unsupportedf("gcops cannot send %s with no value", name)
	default:
		err = cli.Unsupportedf("gcops has no header %s", name)
	}
	return err
}
