package gsutil

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
	"github.com/gcops/gcops/ops/storage/transfer"
)

var (
	recursiveFlag   = cli.Bool("recursive", "Take in everything below each folder; also -R").Alias("r")
	versionsFlag    = cli.Bool("all-versions", "Take in noncurrent versions too").Alias("a")
	stdinFlag       = cli.Bool("read-paths-from-stdin", "Read the sources from stdin, one to a line").Alias("I")
	noClobberFlag   = cli.Bool("no-clobber", "Skip whatever exists at the destination").Alias("n")
	ignoreLinksFlag = cli.Bool("ignore-symlinks", "Skip links to files").Alias("e")
	aclFlag         = cli.Value("canned-acl", "ACL", "Who may read the objects, such as public-read", work.ParseACL).Alias("a")
	classFlag       = cli.Value("storage-class", "CLASS", "Storage class", work.ParseClass).Alias("s")
	createdFlag     = cli.Bool("print-created-message", "Name each new version on stderr").Alias("v")
	gzipFlag        = cli.Strings("gzip-local", "EXTENSION", "Store files with these extensions packed with gzip").Alias("z")
	gzipAllFlag     = cli.Bool("gzip-local-all", "Store every file packed with gzip").Alias("Z")

	copyFlags = cli.Flags{
		recursiveFlag, noClobberFlag, stdinFlag, ignoreLinksFlag, aclFlag, classFlag, createdFlag, cli.AtMostOne(gzipFlag, gzipAllFlag), copyOnFlag,
	}
	capitalR = map[string]string{"R": "recursive"}

	copyOnFlag, removeOnFlag, syncOnFlag = persistFlag("c"), persistFlag("f"), persistFlag("C")
)

func persistFlag(letter string) *cli.Typed[bool] {
	return cli.Bool("continue-on-error", "Go on however many fail, and not only up to twenty").Alias(letter)
}

var cp = &cli.Command{
	Name: "cp", Summary: "Upload, download and copy objects", Aliases: capitalR, Flags: copyFlags, Action: copying(false),
	Examples: []string{"gcops gsutil cp -r gs://site/docs .", "echo hello | gcops gsutil -h Cache-Control:no-cache cp - gs://site/hello.txt"},
}

var mv = &cli.Command{
	Name: "mv", Summary: "Move or rename objects and folders", Aliases: capitalR, Flags: copyFlags, Action: copying(true),
	Examples: []string{"gcops gsutil mv gs://site/docs gs://site/manual"},
}

func copying(move bool) cli.Action {
	return cli.Action{Args: cli.Args{Usage: "SOURCE... DESTINATION", Min: 1, Max: -1}, Reads: work.ToStdout, Check: work.CheckSources(stdinFlag, 1), Run: func(c *cli.Call) error {
		j := job(c)
		j.NoClobber, j.ShowCreated, j.Gzip = noClobberFlag.Get(c), createdFlag.Get(c), work.Gzipping(gzipAllFlag.Get(c), gzipFlag.Get(c))
		j.Attributes.PredefinedACL, j.Attributes.StorageClass, j.Persist = aclFlag.Get(c), classFlag.Get(c), j.Persist || copyOnFlag.Get(c)
		return j.Copy(c, transfer.Copying{
			Move: move, Recursive: move || recursiveFlag.Get(c), IgnoreLinks: ignoreLinksFlag.Get(c), SkipPlaceholders: true, DotMeansContents: true,
		}, stdinFlag.Get(c))
	}}
}

var rm = &cli.Command{
	Name: "rm", Summary: "Delete objects, and with -r folders and buckets", Aliases: capitalR,
	Examples: []string{"gcops gsutil rm -r gs://site/docs"},
	Flags:    cli.Flags{recursiveFlag, versionsFlag, stdinFlag, removeOnFlag},
	Action: cli.Action{Args: cli.ZeroOrMore("URL"), Check: work.CheckSources(stdinFlag, 0), Run: func(c *cli.Call) error {
		j := job(c)
		j.Persist = j.Persist || removeOnFlag.Get(c)
		return j.Remove(c, transfer.Removal{Recursive: recursiveFlag.Get(c), Versions: versionsFlag.Get(c)}, stdinFlag.Get(c))
	}},
}

var (
	deleteExtraFlag  = cli.Bool("delete", "Delete what the source does not have, once all copies have succeeded").Alias("d")
	checksumsFlag    = cli.Bool("checksums-only", "Compare contents, and not times").Alias("c")
	keepNewerFlag    = cli.Bool("keep-newer", "Keep what is newer at the destination").Alias("u")
	keepExistingFlag = cli.Bool("keep-existing", "Keep whatever exists at the destination").Alias("i")
	rehearseFlag     = cli.Bool("rehearse", "Say on stderr what would be done, and do nothing").Alias("n")
	excludeFlag      = cli.Value("exclude", "REGEX", "Neither copy nor delete the relative paths that start with a match",
		func(text string) (func(string) (bool, error), error) { return work.Excluding(text) }).Alias("x")
)

var rsync = &cli.Command{
	Name: "rsync", Summary: "Make a folder or a bucket like another", Aliases: capitalR,
	Examples: []string{"gcops gsutil rsync -r -d gs://site/docs docs"},
	Flags:    cli.Flags{recursiveFlag, deleteExtraFlag, excludeFlag, checksumsFlag, keepNewerFlag, keepExistingFlag, rehearseFlag, ignoreLinksFlag, aclFlag, syncOnFlag},
	Action: cli.Action{Args: cli.Args{Usage: "SOURCE DESTINATION", Min: 2, Max: 2}, Run: func(c *cli.Call) error {
		j := job(c)
		j.Rehearse, j.Attributes.PredefinedACL, j.Persist = rehearseFlag.Get(c), aclFlag.Get(c), j.Persist || syncOnFlag.Get(c)
		return j.Sync(c, transfer.Syncing{
			Recursive: recursiveFlag.Get(c), DeleteExtra: deleteExtraFlag.Get(c), Excluded: excludeFlag.Get(c), IgnoreLinks: ignoreLinksFlag.Get(c),
			ChecksumsOnly: checksumsFlag.Get(c), KeepNewer: keepNewerFlag.Get(c), KeepExisting: keepExistingFlag.Get(c),
		})
	}},
}
