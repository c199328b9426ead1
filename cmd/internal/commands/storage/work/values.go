package work

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// ParseRetention reads years, months, days and seconds, as in 1y6m or P1DT5S, and gives seconds.
// A month is 31 days and a year 365.25, so that nothing is kept too briefly.
func ParseRetention(text string) (string, error) {
	const day = 24 * 60 * 60
	rest, seconds := strings.TrimPrefix(strings.ToLower(text), "p"), uint64(0)
	for _, unit := range []struct {
		letter  string
		seconds uint64
	}{{"y", 365.25 * day}, {"m", 31 * day}, {"d", day}, {"s", 1}} {
		digits, after, found := strings.Cut(rest, unit.letter)
		if unit.letter == "s" {
			digits = strings.TrimPrefix(digits, "t")
		}
		if count, err := strconv.ParseUint(digits, 10, 32); found && err == nil {
			rest, seconds = after, seconds+count*unit.seconds
		}
	}
	if rest != "" || seconds == 0 {
		return "", cli.Rejected(fmt.Errorf("%q is not a period such as 1y, 6m (months), 30d or 90s", text))
	}
	return strconv.FormatUint(seconds, 10), nil
}

// ParseClass reads a storage class, or its abbreviation.
func ParseClass(text string) (string, error) {
	class, err := cli.NotEmpty(strings.ToUpper(text))
	return cmp.Or(map[string]string{"S": "STANDARD", "STD": "STANDARD", "NL": "NEARLINE", "CL": "COLDLINE", "DRA": "DURABLE_REDUCED_AVAILABILITY"}[class], class), err
}

// ParseACL reads the name of a predefined ACL, as the JSON API or the XML API spells it.
func ParseACL(text string) (string, error) {
	for _, name := range []string{"authenticatedRead", "bucketOwnerFullControl", "bucketOwnerRead", "private", "projectPrivate", "publicRead"} {
		if strings.EqualFold(name, strings.ReplaceAll(text, "-", "")) {
			return name, nil
		}
	}
	return "", cli.Rejected(fmt.Errorf("%q is no predefined ACL, such as private or publicRead", text))
}

// ParseKey reads the name of a Cloud KMS key. It quotes nothing, since the text may be a key itself.
func ParseKey(text string) (string, error) {
	if parts := strings.Split(text, "/"); len(parts) != 8 || parts[0] != "projects" || parts[6] != "cryptoKeys" || slices.Contains(parts, "") {
		return "", cli.Unsupportedf("gcops takes only a Cloud KMS key, as projects/P/locations/L/keyRings/R/cryptoKeys/K, and no key of your own")
	}
	return text, nil
}

// ParseNumber reads a generation or a metageneration.
func ParseNumber(text string) (*int64, error) {
	number, err := strconv.ParseUint(strings.TrimSpace(text), 10, 63)
	if err != nil {
		return nil, fmt.Errorf("%q is not a whole number", text)
	}
	return new(int64(number)), nil
}

// One parses one use of a flag that may be repeated.
func One(text string) ([]string, error) { return []string{text}, nil }
