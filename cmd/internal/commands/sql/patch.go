package sql

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	networks = shape.Sets("settings.ipConfiguration.authorizedNetworks",
		cli.Value("authorized-networks", "CIDR,...", "All of the networks that may connect, in place of the present ones", parseNetworks), aclEntries)
	databaseFlags = shape.Sets("settings.databaseFlags",
		cli.Value("database-flags", "NAME=VALUE,...", "All of the engine's flags, in place of the present ones", parseDatabaseFlags), namedValues)
	tier = shape.SetsText("settings.tier", cli.Name("tier", "TIER", "Machine type, such as db-custom-2-7680"))
	zone = shape.SetsText("settings.locationPreference.zone", cli.Name("zone", "ZONE", "Zone to move to"))

	clearNetworksFlag = cli.Bool("clear-authorized-networks", "Let no network connect")
	clearFlagsFlag    = cli.Bool("clear-database-flags", "Remove all of the engine's flags")
	cpuFlag           = cli.Int("cpu", 1, "Processors of a custom machine, with --memory")
	memoryFlag        = cli.Value("memory", "SIZE", "Memory of a custom machine, such as 16GiB", parseMebibytes)
	networkFlag       = cli.Name("network", "NETWORK", "Network for its private address")

	anyTimeFlag = cli.Bool("maintenance-window-any", "Allow maintenance at any time")
	day         = shape.Sets("settings.maintenanceWindow.day", cli.Choice("maintenance-window-day", "Day for maintenance, in UTC", weekdays...), dayNumber)
	hour        = shape.Sets("settings.maintenanceWindow.hour", cli.Int("maintenance-window-hour", 0, "Hour for maintenance, in UTC"), resource.Scalar)
	window      = shape.Fields{day, hour, shape.Sets("settings.maintenanceWindow.updateTrack",
		cli.Choice("maintenance-release-channel", "How early it gets updates", "preview", "production", "week5"), updateTrack)}

	plainSettings = shape.Fields{
		choice("settings.activationPolicy", "activation-policy", "Whether it runs", "always", "never"),
		choice("settings.availabilityType", "availability-type", "Whether it has a standby", "zonal", "regional"),
		choice("settings.edition", "edition", "Cloud SQL's edition", "enterprise", "enterprise-plus"),
		choice("settings.connectorEnforcement", "connector-enforcement", "Whether clients must use a connector", "NOT_REQUIRED", "REQUIRED"),
		choice("settings.ipConfiguration.sslMode", "ssl-mode", "Which connections it takes",
			"ALLOW_UNENCRYPTED_AND_ENCRYPTED", "ENCRYPTED_ONLY", "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"),
		shape.SetsText("databaseVersion", cli.Name("database-version", "VERSION", "Version to upgrade to, such as POSTGRES_17")),
		shape.Sets("settings.dataDiskSizeGb", cli.Value("storage-size", "SIZE", "Size of its disk, such as 20GB", parseMebibytes), gibibytes),
		shape.SetsBool("settings.storageAutoResize", "storage-auto-increase", "Grow the disk as it fills"),
		shape.SetsBool("settings.deletionProtectionEnabled", "deletion-protection", "Refuse to be deleted"),
		shape.SetsBool("settings.retainBackupsOnDelete", "retain-backups-on-delete", "Keep its backups once it is deleted"),
		shape.SetsBool("settings.databaseReplicationEnabled", "enable-database-replication", "On a replica, follow the primary"),
		shape.SetsBool("settings.enableGoogleMlIntegration", "enable-google-ml-integration", "Let queries call Vertex AI"),
		shape.SetsBool("settings.enableDataplexIntegration", "enable-dataplex-integration", "Show its schemas in Dataplex"),
		shape.SetsBool("settings.dataCacheConfig.dataCacheEnabled", "enable-data-cache", "Cache data on local disks"),
		shape.SetsBool("settings.ipConfiguration.ipv4Enabled", "assign-ip", "Have a public address"),
		shape.SetsBool("settings.ipConfiguration.requireSsl", "require-ssl", "Take only connections with a client certificate"),
		shape.SetsBool("settings.ipConfiguration.enablePrivatePathForGoogleCloudServices", "enable-google-private-path", "Let Google's services use its private address"),
		shape.SetsBool("settings.insightsConfig.queryInsightsEnabled", "insights-config-query-insights-enabled", "Collect query insights"),
		shape.SetsBool("settings.insightsConfig.recordApplicationTags", "insights-config-record-application-tags", "Keep queries' tags in them"),
		shape.SetsBool("settings.insightsConfig.recordClientAddress", "insights-config-record-client-address", "Keep clients' addresses in them"),
		shape.Sets("settings.insightsConfig.queryPlansPerMinute", cli.Int("insights-config-query-plans-per-minute", 0, "How many plans they sample"), resource.Scalar),
		shape.Sets("settings.insightsConfig.queryStringLength", cli.Int("insights-config-query-string-length", 256, "How much of a query they keep"), resource.Scalar),
		zone,
	}

	patchFlags = cli.Flags{
		plainSettings.Flags(), cli.AtMostOne(networks, clearNetworksFlag), cli.AtMostOne(databaseFlags, clearFlagsFlag), tier, cpuFlag, memoryFlag,
		networkFlag, cli.AtMostOne(window.Flags(), anyTimeFlag), backupFlags,
	}
)

var patch = &cli.Command{
	Name:     "patch",
	Summary:  "Change an instance's settings",
	Examples: []string{"gcops sql instances patch shop --authorized-networks=198.51.100.0/24,203.0.113.7/32 --quiet"},
	Flags:    cli.Flags{patchFlags, shape.AsyncFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		switch {
		case !patchFlags.Given(c):
			return cli.Rejected(errors.New("there is nothing to change; `gcops sql instances patch --help` lists the flags"))
		case cpuFlag.Given(c) != memoryFlag.Given(c) || cpuFlag.Given(c) && (cli.Flags{tier}).Given(c):
			return cli.Rejected(errors.New("give either --tier, or both --cpu and --memory"))
		}
		return checkInstance(c)
	},
	Action: instance.One(func(c *cli.Call, name resource.Name) error {
		if err := confirmPatch(c); err != nil {
			return err
		}
		on := instanceOf(c, name)
		var old resource.Resource
		planned := on.Patch(func(current resource.Resource) (resource.Resource, error) {
			old = current
			return patchOf(c, name, current)
		})
		return change(c, "Updated", name, planned, oldAndNew(c, name, &old))
	}),
}

func confirmPatch(c *cli.Call) error {
	if (cli.Flags{networks}).Given(c) {
		if err := c.Confirm("Networks that are not in this list will no longer be able to connect.", cli.GoAhead); err != nil {
			return err
		}
	}
	if (cli.Flags{tier, cpuFlag, databaseFlags, clearFlagsFlag, zone}).Given(c) {
		return c.Confirm("This may restart the instance.", cli.GoAhead)
	}
	return nil
}

func patchOf(c *cli.Call, name resource.Name, current resource.Resource) (resource.Resource, error) {
	patch := slices.Concat(plainSettings, window, shape.Fields{networks, databaseFlags, tier}).Into(c, resource.Empty)
	if clearNetworksFlag.Get(c) {
		patch = patch.With(networks.Path, resource.List())
	}
	if clearFlagsFlag.Get(c) {
		patch = patch.With(databaseFlags.Path, resource.List())
	}
	if anyTimeFlag.Get(c) {
		patch = patch.With("settings.maintenanceWindow", "null")
	}
	if cpuFlag.Given(c) {
		patch = patch.WithText(tier.Path, fmt.Sprintf("db-custom-%d-%d", cpuFlag.Get(c), memoryFlag.Get(c)))
	}
	if network, given := networkFlag.Lookup(c); given {
		patch = patch.WithText("settings.ipConfiguration.privateNetwork", c.Compute.Client.Link(networkName(name.In("projects"), network)))
	}
	if window.Flags().Given(c) {
		patch = patch.WithText("settings.maintenanceWindow.kind", "sql#maintenanceWindow")
	}
	if (cli.Flags{zone}).Given(c) {
		patch = patch.WithText("settings.locationPreference.kind", "sql#locationPreference")
	}
	if current.Part("settings.maintenanceWindow") == "" && patch.Get(day.Path).Exists() != patch.Get(hour.Path).Exists() {
		return "", errors.New("the instance has no maintenance window yet; give both its day and its hour")
	}
	if backupFlags.Given(c) {
		patch = patch.With(backupPath, backupsOf(c, current.Part(backupPath)))
	}
	return patch, nil
}

const backupPath = "settings.backupConfiguration"

var (
	keptBackups = shape.Sets("backupRetentionSettings.retainedBackups", cli.Int("retained-backups-count", 1, "How many backups are kept"), resource.Scalar)
	schedule    = shape.Fields{
		shape.SetsText("startTime", cli.Name("backup-start-time", "HH:MM", "When the daily backup starts, in UTC")),
		shape.SetsText("location", cli.String("backup-location", "LOCATION", "Where backups are kept; empty for the nearest")),
		shape.Sets("transactionLogRetentionDays", cli.Int("retained-transaction-log-days", 1, "How many days of logs are kept"), resource.Scalar),
		keptBackups,
	}
	recovery = shape.SetsBool("pointInTimeRecoveryEnabled", "enable-point-in-time-recovery", "Keep the logs to recover to any moment")
	logs     = shape.Fields{recovery, shape.SetsBool("binaryLogEnabled", "enable-bin-log", "Keep MySQL's binary log")}

	noBackupFlag = cli.Bool("no-backup", "Stop the daily backups")
	backupFlags  = cli.Flags{cli.AtMostOne(schedule.Flags(), noBackupFlag), logs.Flags()}
)

// backupsOf is the whole configuration, which is how gcloud sends it.
func backupsOf(c *cli.Call, present resource.Resource) resource.Resource {
	wanted := slices.Concat(schedule, logs).Into(c, cmp.Or(present, `{"kind":"sql#backupConfiguration","startTime":"00:00","enabled":true}`))
	if schedule.Flags().Given(c) || noBackupFlag.Get(c) {
		wanted = wanted.With("enabled", resource.Scalar(!noBackupFlag.Get(c)))
	}
	if (cli.Flags{keptBackups}).Given(c) {
		wanted = wanted.WithText("backupRetentionSettings.retentionUnit", "COUNT")
	}
	if (cli.Flags{recovery}).Given(c) && present.Part("replicationLogArchivingEnabled") != "" {
		wanted = wanted.With("replicationLogArchivingEnabled", wanted.Part(recovery.Path))
	}
	return wanted
}
