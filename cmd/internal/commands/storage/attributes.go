package storage

import (
	"errors"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/storage"
	"github.com/gcops/gcops/ops/storage/transfer"
)

var (
	contentTypeFlag = cli.Name("content-type", "TYPE", "Media type; without it, that of the file's extension")
	cacheFlag       = cli.String("cache-control", "TEXT", "Cache-Control to serve the objects with")
	dispositionFlag = cli.String("content-disposition", "TEXT", "Content-Disposition to serve them with")
	encodingFlag    = cli.String("content-encoding", "TEXT", "Content-Encoding that they already have")
	languageFlag    = cli.String("content-language", "TEXT", "Content-Language to serve them with")
	md5Flag         = cli.Name("content-md5", "BASE64", "MD5 that the content must have")
	customTimeFlag  = cli.Value("custom-time", "TIME", "Time for lifecycle rules, as in 2030-01-31T12:00:00Z", parseTime)
	metadataFlag    = cli.Map("custom-metadata", "Metadata of your own")
	aclFlag         = cli.Value("predefined-acl", "ACL", "Who may read them, such as publicRead; also --canned-acl", work.ParseACL).Alias("a")
	keyFlag         = cli.Value("encryption-key", "KEY", "Cloud KMS key to encrypt them with", work.ParseKey)
	classFlag       = cli.Value("storage-class", "CLASS", "Storage class; without it, the bucket's", work.ParseClass).Alias("s")

	attributeFlags = cli.Flags{contentTypeFlag, cacheFlag, dispositionFlag, encodingFlag, languageFlag, md5Flag, customTimeFlag, metadataFlag, aclFlag, keyFlag}

	generationFlag     = cli.Value("if-generation-match", "N", "Act only if the object has this generation; 0 for no object", work.ParseNumber)
	metagenerationFlag = cli.Value("if-metageneration-match", "N", "Act only if the object has this metageneration", work.ParseNumber)

	conditionFlags = cli.Flags{generationFlag, metagenerationFlag}
)

func parseTime(text string) (string, error) {
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment.UTC().Format(time.RFC3339Nano), nil
		}
	}
	return "", errors.New("this is not a time such as 2030-01-31T12:00:00Z")
}

// job is what the flags say of how to carry a plan out.
func job(c *cli.Call) work.Job {
	attributes := storage.Attributes{
		ContentType: contentTypeFlag.Get(c), CacheControl: cacheFlag.Get(c), ContentDisposition: dispositionFlag.Get(c),
		ContentEncoding: encodingFlag.Get(c), ContentLanguage: languageFlag.Get(c), MD5: md5Flag.Get(c), CustomTime: customTimeFlag.Get(c),
		PredefinedACL: aclFlag.Get(c), KMSKey: keyFlag.Get(c), StorageClass: classFlag.Get(c),
	}
	if metadataFlag.Given(c) {
		attributes.Metadata = map[string]string{}
	}
	for _, pair := range metadataFlag.Get(c) {
		attributes.Metadata[pair.Key] = pair.Value
	}
	return work.Job{Options: transfer.Options{
		Attributes: attributes, Condition: storage.Condition{Generation: generationFlag.Get(c), Metageneration: metagenerationFlag.Get(c)},
		Persist: persistFlag.Get(c), KeepGzipped: keepGzippedFlag.Get(c), ReplaceMetadata: metadataFlag.Given(c),
	}}
}
