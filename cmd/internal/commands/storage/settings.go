package storage

import (
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

// setting is a flag that sets one field of a bucket. Its value is "" when the flag is not given.
type setting struct {
	flag  cli.Flag
	path  string
	value func(*cli.Call) (resource.Resource, error)
}

type settings []setting

func set[T any](flag *cli.Typed[T], path string, encode func(T) resource.Resource) setting {
	return setting{flag, path, func(c *cli.Call) (resource.Resource, error) {
		if value, given := flag.Lookup(c); given {
			return encode(value), nil
		}
		return "", nil
	}}
}

func text(flag *cli.Typed[string], path string) setting { return set(flag, path, resource.String) }

func toggle(flag *cli.Typed[bool], path string) setting {
	return set(flag, path, resource.Scalar[bool])
}

func file(flag *cli.Typed[string], path string, read func(*cli.Call, string) (resource.Resource, error)) setting {
	return setting{flag, path, func(c *cli.Call) (resource.Resource, error) {
		if name, given := flag.Lookup(c); given {
			return read(c, name)
		}
		return "", nil
	}}
}

// orClear adds --clear-NAME, which stores the blank value.
func (s setting) orClear(name string, blank resource.Resource) setting {
	flag := cli.Bool("clear-"+name, "Remove that setting")
	return setting{cli.AtMostOne(s.flag, flag), s.path, func(c *cli.Call) (resource.Resource, error) {
		if flag.Get(c) {
			return blank, nil
		}
		return s.value(c)
	}}
}

func (all settings) flags() (flags cli.Flags) {
	for _, s := range all {
		flags = append(flags, s.flag)
	}
	return flags
}

func (all settings) read(c *cli.Call) (resource.Resource, error) {
	body := resource.Empty
	for _, s := range all {
		value, err := s.value(c)
		if err != nil {
			return "", err
		}
		if value != "" {
			body = body.With(s.path, value)
		}
	}
	return body, nil
}

var (
	defaultKey = text(cli.Value("default-encryption-key", "KEY", "Cloud KMS key for new objects", work.ParseKey).Alias("k"), "encryption.defaultKmsKeyName")
	lifecycle  = file(cli.Name("lifecycle-file", "FILE", "JSON file with lifecycle rules"), "lifecycle", work.ReadLifecycle)
	softDelete = text(cli.Value("soft-delete-duration", "DURATION", "How long deleted objects can be restored; 0 for not at all", parseSeconds),
		"softDeletePolicy.retentionDurationSeconds")
	retention = set(cli.Value("retention-period", "PERIOD", "How long objects cannot be deleted, as in 30d or 1y", work.ParseRetention), "retentionPolicy",
		func(seconds string) resource.Resource { return resource.Empty.WithText("retentionPeriod", seconds) })
	prevention = set(cli.Bool("public-access-prevention", "Forbid public access").Alias("pap"), "iamConfiguration.publicAccessPrevention",
		func(enforced bool) resource.Resource {
			if enforced {
				return `"enforced"`
			}
			return `"inherited"`
		})

	commonSettings = settings{
		text(cli.Value("default-storage-class", "CLASS", "Storage class for new objects", work.ParseClass).Alias("c"), "storageClass"),
		toggle(cli.Bool("uniform-bucket-level-access", "Grant access by IAM alone, with no ACLs").Alias("b"), "iamConfiguration.uniformBucketLevelAccess.enabled"),
		toggle(cli.Bool("enable-autoclass", "Move objects between classes by their use"), "autoclass.enabled"),
		text(cli.Choice("autoclass-terminal-storage-class", "Coldest class that they move to", "NEARLINE", "ARCHIVE"), "autoclass.terminalStorageClass"),
		text(cli.Choice("recovery-point-objective", "How fast two regions replicate", "DEFAULT", "ASYNC_TURBO").Alias("rpo"), "rpo"),
	}

	creationSettings = append(settings{
		text(cli.Name("location", "LOCATION", "Region or multi-region; without it, US").Alias("l"), "location"),
		set(cli.Strings("placement", "REGION", "The two regions of a dual-region bucket"), "customPlacementConfig.dataLocations",
			func(regions []string) resource.Resource { return resource.Strings(regions...) }),
		toggle(cli.Bool("enable-hierarchical-namespace", "Make folders resources of their own"), "hierarchicalNamespace.enabled"),
		defaultKey, lifecycle, softDelete, retention, prevention,
	}, commonSettings...)

	updateSettings = append(settings{
		toggle(cli.Bool("versioning", "Keep the versions that are replaced or deleted"), "versioning.enabled"),
		toggle(cli.Bool("requester-pays", "Bill whoever reads"), "billing.requesterPays"),
		toggle(cli.Bool("default-event-based-hold", "Put a hold on new objects"), "defaultEventBasedHold"),
		file(cli.Name("cors-file", "FILE", "JSON file with CORS rules"), "cors", work.ReadCORS).orClear("cors", storage.Null),
		text(cli.Name("web-main-page-suffix", "NAME", "Object to serve for a folder"), "website.mainPageSuffix").orClear("web-main-page-suffix", storage.Null),
		text(cli.Name("web-error-page", "NAME", "Object to serve for a missing one"), "website.notFoundPage").orClear("web-error-page", storage.Null),
		defaultKey.orClear("default-encryption-key", storage.Null),
		lifecycle.orClear("lifecycle", storage.Null),
		softDelete.orClear("soft-delete", `"0"`),
		retention.orClear("retention-period", storage.Null),
		prevention.orClear("public-access-prevention", `"inherited"`),
	}, commonSettings...)
)

// parseSeconds reads a duration, which may also be a number of weeks.
func parseSeconds(text string) (string, error) {
	times := time.Duration(1)
	if weeks, ok := strings.CutSuffix(strings.ToLower(text), "w"); ok {
		text, times = weeks+"d", 7
	}
	duration, err := cli.ParseDuration(text)
	return strconv.Itoa(int(duration * times / time.Second)), err
}
