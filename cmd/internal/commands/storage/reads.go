package storage

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/storage/work"
)

var (
	longFlag         = cli.Bool("long", "Show each object's size and time").Alias("l")
	fullFlag         = cli.Bool("full", "Show all that is known of each object").Alias("L")
	etagFlag         = cli.Bool("etag", "With --long, show each etag").Alias("e")
	bucketsFlag      = cli.Bool("buckets", "Name a bucket, and not what is in it").Alias("b")
	readableLongFlag = cli.Bool("readable-sizes", "With --long, give sizes units")
)

func listing(c *cli.Call) work.Listing {
	return work.Listing{
		Style:     work.Style{Versions: versionsFlag.Get(c), Readable: readableLongFlag.Get(c)},
		Recursive: recursiveFlag.Get(c), Long: longFlag.Get(c), Full: fullFlag.Get(c), Etag: etagFlag.Get(c), BucketsOnly: bucketsFlag.Get(c),
	}
}

var ls = &cli.Command{
	Name:     "ls",
	Summary:  "List buckets, folders and objects",
	Examples: []string{"gcops storage ls", "gcops storage ls --long 'gs://site/**.json'"},
	Aliases:  aliases,
	Flags:    cli.Flags{recursiveFlag, versionsFlag, cli.AtMostOne(longFlag, fullFlag), etagFlag, readableLongFlag, bucketsFlag},
	Action: cli.Action{
		Args: cli.ZeroOrMore("URL"), ReadOnly: true, Display: work.FixedLayout,
		Check: func(c *cli.Call) error { return listing(c).Check(c) },
		Run:   func(c *cli.Call) error { return listing(c).Print(c) },
	},
}

var (
	summarizeFlag   = cli.Bool("summarize", "Show only the sum for each URL").Alias("s")
	totalFlag       = cli.Bool("total", "End with the sum of all").Alias("c")
	readableFlag    = cli.Bool("readable-sizes", "Give sizes units").Alias("r")
	zeroFlag        = cli.Bool("zero-terminator", "End each line with a zero byte").Alias("0")
	excludeNameFlag = cli.Value("exclude-name-pattern", "PATTERN", "Leave out the URLs that match; may be repeated", work.One).Merging(cli.Joined).Alias("e")
	excludeFileFlag = cli.Name("exclude-name-pattern-file", "FILE", "File with one such pattern to a line").Alias("X")
)

var du = &cli.Command{
	Name:     "du",
	Summary:  "Add up the sizes of objects",
	Examples: []string{"gcops storage du --summarize --readable-sizes gs://site"},
	Flags:    cli.Flags{summarizeFlag, totalFlag, readableFlag, versionsFlag, zeroFlag, excludeNameFlag, excludeFileFlag},
	Action: cli.Action{Args: cli.ZeroOrMore("URL"), ReadOnly: true, Display: work.FixedLayout, Check: work.CheckSchemes, Run: func(c *cli.Call) error {
		return work.Usage{
			Style:     work.Style{Versions: versionsFlag.Get(c), Readable: readableFlag.Get(c)},
			Summarize: summarizeFlag.Get(c), Total: totalFlag.Get(c), ZeroTerminated: zeroFlag.Get(c),
			Exclude: excludeNameFlag.Get(c), ExcludeFile: excludeFileFlag.Get(c),
		}.Print(c)
	}},
}

var (
	rangeFlag    = cli.Value("range", "FIRST-LAST", "Print only these bytes; also FIRST- and -COUNT", work.ParseSpan).Alias("r")
	headingsFlag = cli.Bool("display-url", "Name each object on stderr").Alias("d")
)

var cat = &cli.Command{
	Name:     "cat",
	Summary:  "Print objects",
	Examples: []string{"gcops storage cat gs://site/index.html"},
	Flags:    cli.Flags{rangeFlag, headingsFlag},
	Action: cli.Action{Args: cli.OneOrMore("URL"), ReadOnly: true, Check: work.CheckSchemes, Run: func(c *cli.Call) error {
		return work.Cat(c, rangeFlag.Get(c), headingsFlag.Get(c))
	}},
}
