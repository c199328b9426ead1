package gsutil

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/resource"
)

var (
	locationFlag   = cli.Name("location", "LOCATION", "Region or multi-region; without it, US").Alias("l")
	uniformFlag    = cli.Choice("uniform-access", "Whether access is by IAM alone, with no ACLs", "on", "off").Alias("b")
	keyFlag        = cli.Value("key", "KEY", "Cloud KMS key", work.ParseKey).Alias("k")
	preventionFlag = cli.Choice("pap", "Whether public access is forbidden", "enforced", "inherited")
	retentionFlag  = cli.Value("retention", "PERIOD", "How long objects cannot be deleted, as in 30d or 1y", work.ParseRetention)
	rpoFlag        = cli.Choice("rpo", "How fast two regions replicate", "DEFAULT", "ASYNC_TURBO")
	placementFlag  = cli.Strings("placement", "REGION", "The two regions of a dual-region bucket")
	autoclassFlag  = cli.Bool("autoclass", "Move objects between classes by their use")
)

var mb = &cli.Command{
	Name: "mb", Summary: "Create buckets", Details: "-p names their project, and -c is the same as -s.",
	Examples: []string{"gcops gsutil mb -l europe-west1 -b on gs://demo-assets"},
	Aliases:  map[string]string{"p": "project", "c": "storage-class"},
	Flags:    cli.Flags{locationFlag, classFlag, uniformFlag, keyFlag, preventionFlag, retentionFlag, rpoFlag, placementFlag, autoclassFlag},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		body := resource.Empty
		for _, field := range []struct {
			flag *cli.Typed[string]
			path string
		}{
			{locationFlag, "location"}, {classFlag, "storageClass"}, {keyFlag, keyPath}, {preventionFlag, preventionPath},
			{retentionFlag, "retentionPolicy.retentionPeriod"}, {rpoFlag, "rpo"},
		} {
			if value, given := field.flag.Lookup(c); given {
				body = body.WithText(field.path, value)
			}
		}
		if state, given := uniformFlag.Lookup(c); given {
			body = body.With(uniformPath, resource.Scalar(state == "on"))
		}
		if regions, given := placementFlag.Lookup(c); given {
			body = body.With("customPlacementConfig.dataLocations", resource.Strings(regions...))
		}
		if autoclassFlag.Get(c) {
			body = body.With("autoclass.enabled", "true")
		}
		return work.CreateBuckets(c, reported(c, "Created"), body)
	}},
}

var rb = &cli.Command{
	Name: "rb", Summary: "Delete empty buckets", Examples: []string{"gcops gsutil rb gs://empty"},
	Flags: cli.Flags{cli.Bool("continue-on-error", "Try every bucket even if one fails, which is also the default").Alias("f")},
	Action: cli.Action{Args: cli.OneOrMore("URL"), Run: func(c *cli.Call) error {
		return work.EachBucket(c, c.Args, reported(c, "Deleted"), func(name string) error { return c.Storage.DeleteBucket(c, name) })
	}},
}
