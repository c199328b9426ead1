package gsutil

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
)

var (
	longFlag     = cli.Bool("long", "Show each object's size and time").Alias("l")
	fullFlag     = cli.Bool("full", "Show all that is known of each object").Alias("L")
	etagFlag     = cli.Bool("etag", "With -l, show each etag").Alias("e")
	bucketsFlag  = cli.Bool("buckets", "Name a bucket, and not what is in it").Alias("b")
	foldersFlag  = cli.Bool("folders", "Name a folder, and not what is in it").Alias("d")
	readableFlag = cli.Bool("readable-sizes", "Give sizes units").Alias("h")
)

func style(c *cli.Call) work.Style {
	return work.Style{Gsutil: true, Versions: versionsFlag.Get(c), Readable: readableFlag.Get(c)}
}

func listing(c *cli.Call) work.Listing {
	return work.Listing{
		Style: style(c), Recursive: recursiveFlag.Get(c), Long: longFlag.Get(c), Full: fullFlag.Get(c), Etag: etagFlag.Get(c),
		BucketsOnly: bucketsFlag.Get(c), FoldersOnly: foldersFlag.Get(c) && !recursiveFlag.Get(c),
	}
}

var ls = &cli.Command{
	Name: "ls", Summary: "List buckets, folders and objects", Details: "-p names the project whose buckets are listed.",
	Examples: []string{"gcops gsutil ls -l gs://site"},
	Aliases:  map[string]string{"R": "recursive", "p": "project"},
	Flags:    cli.Flags{recursiveFlag, versionsFlag, cli.AtMostOne(longFlag, fullFlag), etagFlag, readableFlag, bucketsFlag, foldersFlag},
	Action: cli.Action{
		Args: cli.ZeroOrMore("URL"), ReadOnly: true,
		Check: func(c *cli.Call) error { return listing(c).Check(c) },
		Run:   func(c *cli.Call) error { return listing(c).Print(c) },
	},
}

var (
	summarizeFlag   = cli.Bool("summarize", "Show only the sum for each URL").Alias("s")
	totalFlag       = cli.Bool("total", "End with the sum of all").Alias("c")
	zeroFlag        = cli.Bool("zero-terminator", "End each line with a zero byte").Alias("0")
	excludeNameFlag = cli.Value("exclude", "PATTERN", "Leave out the URLs that match; may be repeated", work.One).Merging(cli.Joined).Alias("e")
	excludeFileFlag = cli.Name("exclude-file", "FILE", "File with one such pattern to a line").Alias("X")
)

var du = &cli.Command{
	Name: "du", Summary: "Add up the sizes of objects", Examples: []string{"gcops gsutil du -sh gs://site"},
	Flags: cli.Flags{summarizeFlag, totalFlag, readableFlag, versionsFlag, zeroFlag, excludeNameFlag, excludeFileFlag},
	Action: cli.Action{Args: cli.ZeroOrMore("URL"), ReadOnly: true, Run: func(c *cli.Call) error {
		return work.Usage{
			Style: style(c), Summarize: summarizeFlag.Get(c), Total: totalFlag.Get(c), ZeroTerminated: zeroFlag.Get(c),
			Exclude: excludeNameFlag.Get(c), ExcludeFile: excludeFileFlag.Get(c),
		}.Print(c)
	}},
}

var (
	rangeFlag    = cli.Value("range", "FIRST-LAST", "Print only these bytes; also FIRST- and -COUNT", work.ParseSpan).Alias("r")
	headingsFlag = cli.Bool("display-url", "Name each object on stderr").Alias("h")
)

var cat = &cli.Command{
	Name: "cat", Summary: "Print objects", Examples: []string{"gcops gsutil cat gs://site/index.html"},
	Flags: cli.Flags{rangeFlag, headingsFlag},
	Action: cli.Action{Args: cli.OneOrMore("URL"), ReadOnly: true, Run: func(c *cli.Call) error {
		return work.Cat(c, rangeFlag.Get(c), headingsFlag.Get(c))
	}},
}

var stat = &cli.Command{
	Name: "stat", Summary: "Show objects' attributes", Details: "After -q it prints nothing, and its exit code says whether they exist.",
	Examples: []string{"gcops gsutil stat gs://site/index.html", "gcops gsutil -q stat gs://site/index.html"},
	Action:   cli.Action{Args: cli.OneOrMore("URL"), ReadOnly: true, Run: func(c *cli.Call) error { return work.Stat(c, silentFlag.Get(c)) }},
}
