package storage

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/storage/transfer"
)

var (
	noClobberFlag   = cli.Bool("no-clobber", "Skip whatever exists at the destination").Alias("n")
	ignoreLinksFlag = cli.Bool("ignore-symlinks", "Skip links to files, and do not copy what they point to")
	keepGzippedFlag = cli.Bool("do-not-decompress", "Leave an object that is stored with gzip packed")
	createdFlag     = cli.Bool("print-created-message", "Name each new version on stderr").Alias("v")
	gzipFlag        = cli.Strings("gzip-local", "EXTENSION", "Store files with these extensions packed with gzip").Alias("z")
	gzipAllFlag     = cli.Bool("gzip-local-all", "Store every file packed with gzip").Alias("Z")

	copyFlags = cli.Flags{
		noClobberFlag, stdinFlag, persistFlag, ignoreLinksFlag, keepGzippedFlag, createdFlag, cli.AtMostOne(gzipFlag, gzipAllFlag),
		classFlag, attributeFlags, conditionFlags,
	}
	copyArgs = cli.Args{Usage: "SOURCE... DESTINATION", Min: 1, Max: -1}
)

var cp = &cli.Command{
	Name:    "cp",
	Summary: "Upload, download and copy objects",
	Details: "A source may have wildcards, and - stands for stdin or stdout. Each file or object appears whole or not at all.",
	Examples: []string{
		"echo hello | gcops storage cp - gs://site/hello.txt",
		"gcops storage cp --recursive gs://site/docs .",
	},
	Aliases: aliases,
	Flags:   cli.Flags{recursiveFlag, copyFlags},
	Action:  copying(false),
}

var mv = &cli.Command{
	Name:     "mv",
	Summary:  "Move or rename objects and folders",
	Details:  "Each source is deleted once its copy has been checked, unless it changed meanwhile.",
	Examples: []string{"gcops storage mv gs://site/docs gs://site/manual"},
	Aliases:  aliases,
	Flags:    copyFlags,
	Action:   copying(true),
}

func copying(move bool) cli.Action {
	return cli.Action{Args: copyArgs, Reads: work.ToStdout, Check: work.CheckSources(stdinFlag, 1), Run: func(c *cli.Call) error {
		j := job(c)
		j.NoClobber, j.ShowCreated, j.Gzip = noClobberFlag.Get(c), createdFlag.Get(c), work.Gzipping(gzipAllFlag.Get(c), gzipFlag.Get(c))
		j.Rename = !cli.Flags{attributeFlags, classFlag}.Given(c)
		return j.Copy(c, transfer.Copying{Move: move, Recursive: move || recursiveFlag.Get(c), IgnoreLinks: ignoreLinksFlag.Get(c)}, stdinFlag.Get(c))
	}}
}

var rm = &cli.Command{
	Name:     "rm",
	Summary:  "Delete objects",
	Details:  "With --recursive it deletes every version in a folder, and a bucket too if that is what the URL names.",
	Examples: []string{"gcops storage rm 'gs://site/**.json'", "gcops storage rm --recursive gs://site/docs"},
	Aliases:  aliases,
	Flags:    cli.Flags{recursiveFlag, versionsFlag, stdinFlag, persistFlag, conditionFlags},
	Action: cli.Action{Args: cli.ZeroOrMore("URL"), Check: work.CheckSources(stdinFlag, 0), Run: func(c *cli.Call) error {
		return job(c).Remove(c, transfer.Removal{Recursive: recursiveFlag.Get(c), Versions: versionsFlag.Get(c)}, stdinFlag.Get(c))
	}},
}

var (
	deleteExtraFlag = cli.Bool("delete-unmatched-destination-objects", "Delete what the source does not have, once all copies have succeeded")
	checksumsFlag   = cli.Bool("checksums-only", "Compare contents, and not times")
	keepNewerFlag   = cli.Bool("skip-if-dest-has-newer-mtime", "Keep what is newer at the destination").Alias("u")
	excludeFlag     = cli.Value("exclude", "REGEX,...", "Neither copy nor delete the relative paths that start with a match", func(text string) (func(string) (bool, error), error) {
		expressions, err := cli.ListOf(cli.Text)(text)
		if err != nil {
			return nil, err
		}
		return work.Excluding(expressions...)
	}).Alias("x")
)

var rsync = &cli.Command{
	Name:     "rsync",
	Summary:  "Make a folder or a bucket like another",
	Details:  "It copies what differs in size or time. It skips symbolic links unless you give --no-ignore-symlinks.",
	Examples: []string{"gcops storage rsync --recursive gs://site/docs docs"},
	Aliases:  aliases,
	Flags: cli.Flags{
		recursiveFlag, deleteExtraFlag, excludeFlag, checksumsFlag, keepNewerFlag, noClobberFlag, ignoreLinksFlag, keepGzippedFlag, persistFlag,
		attributeFlags, conditionFlags,
	},
	Action: cli.Action{Args: cli.Args{Usage: "SOURCE DESTINATION", Min: 2, Max: 2}, Check: work.CheckSchemes, Run: func(c *cli.Call) error {
		j := job(c)
		j.Rehearse = c.DryRun() // gcloud has this flag too, and leaves stdout empty
		ignoreLinks, said := ignoreLinksFlag.Lookup(c)
		return j.Sync(c, transfer.Syncing{
			Recursive: recursiveFlag.Get(c), DeleteExtra: deleteExtraFlag.Get(c), Excluded: excludeFlag.Get(c), IgnoreLinks: ignoreLinks || !said,
			ChecksumsOnly: checksumsFlag.Get(c), KeepNewer: keepNewerFlag.Get(c), KeepExisting: noClobberFlag.Get(c), CreationTimes: true,
		})
	}},
}
