package builds

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/storage"
)

const poolTemplate resource.Template = "projects/{project}/locations/{location}/workerPools/{pool}"

const regionalBucket = "regional-user-owned-bucket"

var (
	substitutionsFlag = cli.Map("substitutions", "Values for the build's variables, such as _ENV=prod")
	timeoutFlag       = cli.Value("timeout", "DURATION", "How long the build may run", parseTimeout)
	accountFlag       = cli.Name("service-account", "NAME", "Account that the build runs as: projects/PROJECT/serviceAccounts/EMAIL")
	logDirFlag        = cli.Value("gcs-log-dir", "URL", "Folder in Cloud Storage for the build's log", parseFolder)
	diskFlag          = cli.Value("disk-size", "SIZE", "The machine's disk, from 100GB to 1TB", parseDiskSize)
	poolFlag          = cli.Value("worker-pool", "NAME", "Private pool to build in, as projects/PROJECT/locations/REGION/workerPools/POOL", parsePool)
	releaseFlag       = cli.Name("worker-release", "RELEASE", "Release of the workers' software")
	bucketsFlag       = cli.Choice("default-buckets-behavior", "Which buckets hold the source and the log, where none is named",
		regionalBucket, "legacy-bucket", "default-logs-bucket-behavior-unspecified")
	machineFlag = cli.Choice("machine-type", "Machine to build on",
		"e2-highcpu-32", "e2-highcpu-8", "e2-medium", "e2-standard-2", "n1-highcpu-32", "n1-highcpu-8")

	settingFlags = cli.Flags{substitutionsFlag, timeoutFlag, accountFlag, logDirFlag, diskFlag, poolFlag, releaseFlag, bucketsFlag, machineFlag}
)

func parseTimeout(text string) (string, error) {
	duration, err := cli.ParseDuration(text)
	return fmt.Sprintf("%ds", duration/time.Second), cli.Rejected(err)
}

func parseFolder(text string) (storage.URL, error) {
	folder, err := storage.ParseURL(strings.TrimSpace(text))
	if err == nil && folder.Bucket == "" {
		err = fmt.Errorf("%q has no bucket; check for an unset variable", text)
	}
	return folder, cli.Rejected(err)
}

func parsePool(text string) (resource.Name, error) {
	pool, err := poolTemplate.Parse(strings.TrimSpace(text))
	return pool, cli.Rejected(err)
}

// parseDiskSize gives gigabytes, which is also what a bare number means.
func parseDiskSize(text string) (int, error) {
	const least, most = 100, 1024
	number, factor := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1
	if terabytes, ok := strings.CutSuffix(number, "T"); ok {
		number, factor = terabytes, most
	}
	size, err := strconv.ParseInt(strings.TrimSuffix(number, "G"), 10, 16)
	if gigabytes := int(size) * factor; err == nil && least <= gigabytes && gigabytes <= most {
		return gigabytes, nil
	}
	return 0, fmt.Errorf("%q is not a size from 100GB to 1TB", text)
}

// withSettings lets the flags beat the build's file.
func withSettings(c *cli.Call, wanted resource.Resource) (resource.Resource, error) {
	timeout := timeoutFlag.Get(c)
	if setting := c.Config.Lookup(timeoutProperty); timeout == "" && setting.Value != "" {
		var err error
		if timeout, err = parseTimeout(setting.Value); err != nil {
			return "", fmt.Errorf("%s: %w", setting.Source, err)
		}
	}
	set := func(field, text string) {
		if text != "" {
			wanted = wanted.WithText(field, text)
		}
	}
	asEnum := func(word string) string { return strings.ToUpper(strings.ReplaceAll(word, "-", "_")) }
	set("timeout", timeout)
	set("serviceAccount", accountFlag.Get(c))
	set("options.machineType", asEnum(machineFlag.Get(c)))
	set("options.defaultLogsBucketBehavior", asEnum(bucketsFlag.Get(c)))
	set("options.pool.name", string(poolFlag.Get(c)))
	set("options.workerRelease", releaseFlag.Get(c))
	if size, given := diskFlag.Lookup(c); given {
		set("options.diskSizeGb", strconv.Itoa(size))
	}
	if folder, given := logDirFlag.Lookup(c); given {
		set("logsBucket", strings.TrimSuffix(folder.String(), "/"))
	}
	return withSubstitutions(c, wanted, "substitutions"), nil
}

func withSubstitutions(c *cli.Call, body resource.Resource, field string) resource.Resource {
	for _, pair := range substitutionsFlag.Get(c) {
		body = body.WithText(field+"."+resource.Key(pair.Key), pair.Value)
	}
	return body
}
