package sql

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

// choice is a field that holds one of an enumeration's words.
func choice(path, name, usage string, words ...string) shape.Field {
	return shape.Sets(path, cli.Choice(name, usage, words...), func(word string) resource.Resource {
		return resource.String(strings.ToUpper(strings.ReplaceAll(word, "-", "_")))
	})
}

var errEmptyList = errors.New("the list is empty; check for an unset variable, or use the flag that clears it")

func parseNetworks(text string) ([]string, error) {
	ranges, err := cli.ListOf(func(text string) (string, error) {
		text = strings.TrimSpace(text)
		_, notRange := netip.ParsePrefix(text)
		if _, notAddress := netip.ParseAddr(text); notRange != nil && notAddress != nil {
			return "", fmt.Errorf("%q is not a range such as 198.51.100.0/24", text)
		}
		return text, nil
	})(text)
	if err == nil && len(ranges) == 0 {
		err = errEmptyList
	}
	return ranges, err
}

func aclEntries(ranges []string) resource.Resource {
	entries := resource.List()
	for _, each := range ranges {
		entries = entries.With("-1", resource.Empty.WithText("kind", "sql#aclEntry").WithText("value", each))
	}
	return entries
}

func parseDatabaseFlags(text string) ([]cli.Pair, error) {
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	if err == nil && len(pairs) == 0 {
		err = errEmptyList
	}
	slices.SortStableFunc(pairs, func(a, b cli.Pair) int { return strings.Compare(a.Key, b.Key) })
	return pairs, err
}

func namedValues(pairs []cli.Pair) resource.Resource {
	list := resource.List()
	for _, pair := range pairs {
		list = list.With("-1", resource.Empty.WithText("name", pair.Key).WithText("value", pair.Value))
	}
	return list
}

// parseMebibytes reads a size as gcloud does: GB and GiB are the same, and so is a bare number.
func parseMebibytes(text string) (int64, error) {
	digits := strings.TrimRight(text, " BGMTbgimt")
	number, err := strconv.ParseUint(strings.TrimSpace(digits), 10, 32)
	unit, known := map[string]int64{"m": 1, "": 1 << 10, "g": 1 << 10, "t": 1 << 20}[strings.Trim(strings.ToLower(text[len(digits):]), " ib")]
	if err != nil || !known || number == 0 {
		return 0, fmt.Errorf("%q is not a size such as 3840MiB or 20GB", text)
	}
	return int64(number) * unit, nil
}

func gibibytes(mebibytes int64) resource.Resource {
	return resource.String(strconv.FormatInt(mebibytes>>10, 10))
}

var weekdays = []string{"MON", "TUE", "WED", "THU", "FRI", "SAT", "SUN"}

func dayNumber(day string) resource.Resource { return resource.Scalar(slices.Index(weekdays, day) + 1) }

func updateTrack(channel string) resource.Resource {
	return resource.String(strings.NewReplacer("preview", "canary", "production", "stable").Replace(channel))
}

func networkName(project, network string) resource.Name {
	name, err := resource.Template("projects/{project}/global/networks/{network}").Parse(network)
	if err != nil {
		name = resource.Join("projects", project, "global", "networks", network)
	}
	return name
}
