// Package calendar reads and writes dates and ISO 8601 durations as gcloud does.
package calendar

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
)

// Clock is the present and the place that relative and zoneless dates are read against.
type Clock struct {
	Now   time.Time
	Local func() *time.Location // nil means UTC
}

// Moment is a time to the microsecond.
type Moment struct {
	time.Time
	Zoneless bool // made from a number, with no zone to show
}

func (c Clock) local() *time.Location {
	if c.Local == nil {
		return time.UTC
	}
	return c.Local()
}

// Zone finds a time zone by its IANA name or a common abbreviation.
func (c Clock) Zone(name string) (*time.Location, error) {
	if name == "LOCAL" || name == "L" {
		return c.local(), nil
	}
	zone, err := time.LoadLocation(ianaName(name))
	if err != nil || name == "Local" {
		return nil, fmt.Errorf("the time zone %q is not known here; use UTC, LOCAL or a name such as Europe/Paris", name)
	}
	return zone, nil
}

// ianaName follows gcloud, which takes an abbreviation for a place rather than an offset.
func ianaName(name string) string {
	switch name {
	case "Z", "GMT", "UCT":
		return "UTC"
	case "EST", "EDT":
		return "America/New_York"
	case "CST", "CDT":
		return "America/Chicago"
	case "MST", "MDT", "US/Mountain":
		return "America/Phoenix"
	case "PST", "PDT":
		return "America/Los_Angeles"
	case "HST":
		return "Pacific/Honolulu"
	case "WET", "WEST":
		return "Europe/Amsterdam"
	case "CET", "CEST", "MET":
		return "Europe/Belgrade"
	case "EET", "EEST":
		return "Europe/Chisinau"
	case "JST":
		return "Asia/Tokyo"
	case "KST":
		return "Asia/Seoul"
	}
	return name
}

// FromUnix is the moment that many seconds after 1970, in the zone if there is one.
func (c Clock) FromUnix(seconds float64, zone *time.Location) (Moment, bool) {
	const yearOne, yearTenThousand = -62135596800, 253402300800
	whole, fraction := math.Modf(seconds)
	instant := time.Unix(int64(whole), int64(math.RoundToEven(fraction*1e6))*1000)
	return Moment{instant.In(cmp.Or(zone, c.local())), zone == nil}, seconds >= yearOne && seconds < yearTenThousand
}

// ParseLocal is Parse with the local zone assumed.
func (c Clock) ParseLocal(text string) (Moment, bool) { return c.Parse(text, nil) }

// Parse reads a date, a date and time, or a duration from now. Text that names no zone is in the
// assumed one, or in the local one if that is nil.
func (c Clock) Parse(text string, assumed *time.Location) (Moment, bool) {
	// Parsing in UTC keeps the time package from loading the process's zone.
	if instant, err := time.ParseInLocation(time.RFC3339, text, time.UTC); err == nil {
		return Moment{Time: instant.Truncate(time.Microsecond)}, true
	}
	if text == "" || len(text) > maxDateLength {
		return Moment{}, false
	}
	now := c.Now.In(cmp.Or(assumed, c.local()))
	if instant, ok := c.parseWritten(strings.TrimSpace(text), now); ok {
		return Moment{Time: instant}, true
	}
	// gcloud reads a bare 1h or 30m as a time of today, which nobody means: leave those unread.
	if length, ok := ParseDuration(text); ok && strings.ContainsAny(text, "PpDdWwYy") {
		instant := length.after(now)
		return Moment{Time: instant}, instant.Year() >= 1 && instant.Year() <= 9999
	}
	return Moment{}, false
}

// Repr is Python's repr of a datetime, which is what gcloud's : and ~ search in.
func (m Moment) Repr() string {
	text := fmt.Sprintf("datetime.datetime(%d, %d, %d, %d, %d", m.Year(), m.Month(), m.Day(), m.Hour(), m.Minute())
	if m.Second() != 0 || m.Nanosecond() != 0 {
		text += fmt.Sprintf(", %d", m.Second())
	}
	if m.Nanosecond() != 0 {
		text += fmt.Sprintf(", %d", m.Nanosecond()/1000)
	}
	if _, offset := m.Zone(); offset != 0 {
		return text + fmt.Sprintf(", tzinfo=tzoffset(None, %d))", offset)
	}
	return text + ", tzinfo=tzutc())"
}
