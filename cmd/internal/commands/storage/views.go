package storage

import (
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

var rawFlag = cli.Bool("raw", "Show the API's own fields")

// view is how gcloud shows a bucket or an object: each of its own keys, with the path of the API's field.
type view []struct{ key, path string }

var bucketView = view{
	{"acl", "acl"}, {"autoclass", "autoclass"}, {"cors_config", "cors"}, {"creation_time", "timeCreated"},
	{"cmek_enforcement", "encryption.customerManagedEncryptionEnforcementConfig"},
	{"csek_enforcement", "encryption.customerSuppliedEncryptionEnforcementConfig"},
	{"gmek_enforcement", "encryption.googleManagedEncryptionEnforcementConfig"},
	{"data_locations", "customPlacementConfig.dataLocations"}, {"default_acl", "defaultObjectAcl"},
	{"default_event_based_hold", "defaultEventBasedHold"}, {"default_kms_key", "encryption.defaultKmsKeyName"},
	{"default_storage_class", "storageClass"}, {"generation", "generation"}, {"ip_filter_config", "ipFilter"}, {"labels", "labels"},
	{"lifecycle_config", "lifecycle"}, {"location", "location"}, {"location_type", "locationType"}, {"logging_config", "logging"},
	{"metageneration", "metageneration"}, {"name", "name"}, {"per_object_retention", "objectRetention"},
	{"public_access_prevention", "iamConfiguration.publicAccessPrevention"}, {"requester_pays", "billing.requesterPays"},
	{"retention_policy", "retentionPolicy"}, {"rpo", "rpo"}, {"satisfies_pzs", "satisfiesPZS"}, {"soft_delete_policy", "softDeletePolicy"},
	{"uniform_bucket_level_access", "iamConfiguration.uniformBucketLevelAccess.enabled"}, {"update_time", "updated"},
	{"versioning_enabled", "versioning.enabled"}, {"website_config", "website"}, {"autoclass_enabled_time", "autoclass.toggleTime"},
}

var objectView = view{
	{"acl", "acl"}, {"bucket", "bucket"}, {"cache_control", "cacheControl"}, {"component_count", "componentCount"},
	{"content_disposition", "contentDisposition"}, {"content_encoding", "contentEncoding"}, {"content_language", "contentLanguage"},
	{"content_type", "contentType"}, {"contexts", "contexts.custom"}, {"crc32c_hash", "crc32c"}, {"creation_time", "timeCreated"},
	{"custom_fields", "metadata"}, {"custom_time", "customTime"}, {"decryption_key_hash_sha256", "customerEncryption.keySha256"},
	{"encryption_algorithm", "customerEncryption.encryptionAlgorithm"}, {"etag", "etag"}, {"event_based_hold", "eventBasedHold"},
	{"generation", "generation"}, {"kms_key", "kmsKeyName"}, {"md5_hash", "md5Hash"}, {"metageneration", "metageneration"}, {"name", "name"},
	{"noncurrent_time", "timeDeleted"}, {"retention_expiration", "retentionExpirationTime"}, {"retention_settings", "retention"},
	{"size", "size"}, {"storage_class", "storageClass"}, {"storage_class_update_time", "timeStorageClassUpdated"},
	{"temporary_hold", "temporaryHold"}, {"update_time", "updated"},
}

// shown is a bucket or an object as gcloud prints it.
func shown(c *cli.Call, object storage.Object) resource.Resource {
	if rawFlag.Get(c) {
		return withPythonTimes(object.Raw)
	}
	fields := objectView
	if object.IsBucket() {
		fields = bucketView
	}
	row := []string{`"storage_url":` + string(resource.String(object.String()))}
	for _, field := range fields {
		switch value, name := object.Raw.Part(field.path), field.path[strings.LastIndexByte(field.path, '.')+1:]; {
		case value == "", value == "false" && strings.HasSuffix(name, "Hold"), name == "toggleTime" && !object.Raw.Get("autoclass.enabled").Bool():
		default:
			row = append(row, `"`+field.key+`":`+string(converted(object, name, value)))
		}
	}
	return resource.Resource("{" + strings.Join(row, ",") + "}")
}

func converted(object storage.Object, name string, value resource.Resource) resource.Resource {
	switch {
	case name == "acl" || name == "defaultObjectAcl":
		return work.Grants(object.Raw, name)
	case name == "size" || name == "metageneration" || name == "generation" && object.IsBucket():
		return resource.Scalar(value.Get("@this").Int())
	case work.IsTime(name):
		moment, _ := time.Parse(time.RFC3339, value.Text("@this"))
		return resource.String(moment.Format("2006-01-02T15:04:05-0700"))
	case name == "labels" || name == "metadata":
		return value
	default:
		return withPythonTimes(value)
	}
}

func withPythonTimes(r resource.Resource) resource.Resource {
	if !strings.HasPrefix(string(r), "{") {
		return r
	}
	for key, value := range r.Get("@this").ForEach {
		switch {
		case key.Str == "labels" || key.Str == "metadata":
		case value.IsObject():
			r = r.With(resource.Key(key.Str), withPythonTimes(resource.Resource(value.Raw)))
		case work.IsTime(key.Str):
			r = r.WithText(resource.Key(key.Str), work.PythonTime(value.Str))
		}
	}
	return r
}

// rows are what the patterns match and keep lets through.
func rows(c *cli.Call, patterns []storage.URL, search storage.Search, keep func(storage.Object) bool) resource.Stream {
	search.Project, search.Projection = c.Project, storage.Full
	return func(yield func(resource.Resource, error) bool) {
		for _, pattern := range patterns {
			for match, err := range c.Storage.Match(c, pattern, search) {
				if err == nil && match.IsBucket() && match.Raw == "" {
					match.Raw, err = c.Storage.Bucket(c, match.Bucket, storage.Full)
				}
				if err != nil {
					yield("", err)
					return
				}
				if keep(match) && !yield(shown(c, match), nil) {
					return
				}
			}
		}
	}
}

// listOf is cli.List without --uri and --page-size.
func listOf(read func(*cli.Call) resource.Stream) cli.Action {
	action := cli.List(read)
	action.Flags = cli.RowFlags
	return action
}
