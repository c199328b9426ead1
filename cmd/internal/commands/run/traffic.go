package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/run"
)

type share struct {
	to      string
	percent int
}

func parseShare(text string) (share, error) {
	pair, err := cli.ParsePair(text)
	if err != nil {
		return share{}, err
	}
	percent, err := cli.IntFrom(0)(strings.TrimSuffix(pair.Value, "%"))
	return share{pair.Key, percent}, err
}

var (
	toLatestFlag    = cli.Bool("to-latest", "Send all traffic to the latest revision, now and later")
	toRevisionsFlag = cli.Value("to-revisions", "REVISION=PERCENT,...", "Shares of revisions; the others keep their proportions", cli.ListOf(parseShare)).Merging(cli.Joined)
	toTagsFlag      = cli.Value("to-tags", "TAG=PERCENT,...", "The same, by tag", cli.ListOf(parseShare)).Merging(cli.Joined)
	tagFlags        = newMapFlags("tags", "tags, each TAG=REVISION", parsePair)

	trafficFlags = cli.Flags{cli.AtMostOne(toLatestFlag, toRevisionsFlag, toTagsFlag), tagFlags.exclusive()}
)

var updateTraffic = &cli.Command{
	Name:     "update-traffic",
	Summary:  "Split a service's traffic among its revisions",
	Examples: []string{"gcops run services update-traffic shop --region=us-central1 --to-revisions=shop-00001-abc=25"},
	Flags:    cli.Flags{trafficFlags, shape.AsyncFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		switch {
		case !trafficFlags.Given(c):
			return errors.New("no flag says what to change")
		case c.HasFormat() && !c.PrintsPlain("none"):
			return cli.Unsupportedf("gcops lacks gcloud's rows for this command; read the traffic with `gcops run services describe --format`")
		default:
			return nil
		}
	},
	Action: managed(serviceKind.One(func(c *cli.Call, name resource.Name) error {
		written, err := client(c).Write(c, name, run.MustExist, func(d *run.Draft) { steer(c, d) })
		if err == nil {
			written, err = settle(c, name, written)
		}
		if err != nil || c.HasFormat() || shape.AsyncFlag.Get(c) {
			return err
		}
		_, err = fmt.Fprint(c.Output(), describeTraffic(written))
		return err
	})),
}

func steer(c *cli.Call, d *run.Draft) {
	stamp(d)
	if (cli.Flags{tagFlags.exclusive()}).Given(c) {
		tags := map[string]string{}
		for _, pair := range tagFlags.added(c) {
			tags[pair.Key] = pair.Value
		}
		d.Tag(tags, tagFlags.removed(c))
	}
	shares := map[string]int{}
	if toLatestFlag.Get(c) {
		shares[run.Latest] = 100
	}
	for _, each := range toRevisionsFlag.Get(c) {
		shares[each.to] = each.percent
	}
	for _, each := range toTagsFlag.Get(c) {
		shares[d.Tagged(each.to)] += each.percent
	}
	if len(shares) > 0 {
		d.Split(shares)
	}
}

// describeTraffic has gcloud's layout, since it goes to stdout.
func describeTraffic(service resource.Resource) string {
	byRevision := map[string][]run.Target{}
	for _, target := range run.TargetsOf(service, "status.traffic") {
		byRevision[target.Revision] = append(byRevision[target.Revision], target)
	}
	percents, widest, longest := map[string]string{}, 0, 0
	for revision, targets := range byRevision {
		sum := 0
		for _, target := range targets {
			sum, longest = sum+target.Percent, max(longest, len(target.Tag))
		}
		percents[revision] = fmt.Sprint(sum, "%")
		widest = max(widest, len(percents[revision]))
	}
	text := "URL: " + service.Text("status.url") + "\nTraffic:\n"
	for _, revision := range slices.SortedFunc(maps.Keys(byRevision), run.CompareRevisions) {
		text += fmt.Sprintf("  %-*s %s", widest, percents[revision], revision)
		if revision == run.Latest {
			text += " (currently " + service.Text("status.latestReadyRevisionName") + ")"
		}
		tagged := slices.DeleteFunc(byRevision[revision], func(target run.Target) bool { return target.Tag == "" })
		slices.SortFunc(tagged, func(a, b run.Target) int { return strings.Compare(a.Tag, b.Tag) })
		for _, target := range tagged {
			text += fmt.Sprintf("\n  %*s   %-*s %s", widest, "", longest+1, target.Tag+":", target.URL)
		}
		text += "\n"
	}
	return text
}
