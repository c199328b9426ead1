package calendar

import (
	"math"
	"strconv"
	"strings"
	"time"
)

const (
	daysPerYear    = 365.2422
	secondsPerDay  = 86400
	secondsPerYear = secondsPerDay * daysPerYear
)

// Duration is an ISO 8601 duration. Its parts are whole, and all have the same sign.
type Duration struct {
	years, months, days, hours, minutes, seconds, microseconds float64
}

// Seconds is a length of time, in hours or, with inDays, in days and years.
func Seconds(seconds float64, inDays bool) Duration {
	return Duration{seconds: seconds}.normalize(inDays)
}

// ParseDuration reads forms such as -P2W, PT1H30M, 1d12h and 500ms.
func ParseDuration(text string) (Duration, bool) {
	text = strings.ToUpper(text)
	sign := 1.0
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		sign, text = -1, rest
	} else {
		text = strings.TrimPrefix(text, "+")
	}
	if text == "P0" {
		return Duration{}, true
	}
	text, dated := strings.CutPrefix(text, "P") // while dated, M is months
	var d Duration
	for timed := false; text != ""; {
		if rest, found := strings.CutPrefix(text, "T"); found && !timed {
			text, timed, dated = rest, true, false
			continue
		}
		unit := strings.TrimLeft(text, "0123456789.,")
		n, err := strconv.ParseFloat(strings.ReplaceAll(text[:len(text)-len(unit)], ",", "."), 64)
		if err != nil || unit == "" || n > 1e15 {
			return d, false
		}
		n, text = sign*n, unit[1:]
		switch {
		case unit == "MS" || unit == "US" || unit == "NS":
			d.seconds, text = d.seconds+n/math.Pow(1000, float64(1+strings.IndexByte("MUN", unit[0]))), ""
		case unit[0] == 'Y':
			d.years += n
		case unit[0] == 'W':
			d.days += 7 * n
		case unit[0] == 'D':
			d.days += n
		case unit[0] == 'M' && dated:
			d.months, dated = d.months+n, false
		case unit[0] == 'H':
			d.hours, dated = d.hours+n, false
		case unit[0] == 'M':
			d.minutes += n
		case unit[0] == 'S':
			d.seconds, dated = d.seconds+n, false
		default:
			return d, false
		}
	}
	return d.normalize(false), true
}

// normalize moves fractions down to smaller units, to four places, then carries overflow up.
func (d Duration) normalize(inDays bool) Duration {
	shed := func(part *float64) float64 {
		whole := math.Trunc(*part)
		fraction := math.Round((*part-whole)*1e4) / 1e4
		*part = whole
		return fraction
	}
	d.days += daysPerYear*shed(&d.years) + math.Trunc(daysPerYear*shed(&d.months)/12)
	d.hours += 24 * shed(&d.days)
	d.minutes += 60 * shed(&d.hours)
	d.seconds += 60 * shed(&d.minutes)
	d.microseconds = math.Trunc(1e6 * shed(&d.seconds))

	carry := func(from, to *float64, ratio float64) {
		n := math.Trunc(*from / ratio)
		*from -= math.Trunc(n * ratio)
		*to += n
	}
	carry(&d.microseconds, &d.seconds, 1e6)
	carry(&d.seconds, &d.minutes, 60)
	carry(&d.minutes, &d.hours, 60)
	if !inDays && d.days == 0 && d.months == 0 && d.years == 0 {
		return d
	}
	carry(&d.hours, &d.days, 24)
	if math.Abs(d.days) >= 366 { // gcloud takes the first year for a leap year
		d.years, d.days = d.years+math.Copysign(1, d.days), d.days-math.Copysign(366, d.days)
	}
	carry(&d.days, &d.years, daysPerYear)
	carry(&d.months, &d.years, 12)
	return d
}

// after adds the duration on the wall clock.
func (d Duration) after(t time.Time) time.Time {
	return time.Date(t.Year()+int(d.years), t.Month()+time.Month(d.months), t.Day()+int(d.days),
		t.Hour()+int(d.hours), t.Minute()+int(d.minutes), t.Second()+int(d.seconds),
		(t.Nanosecond()/1000+int(d.microseconds))*1000, t.Location())
}

// Format writes at most that many parts, counted from the first that is not zero, and rounds the last.
func (d Duration) Format(parts, precision int) string {
	units := [...]struct {
		amount, seconds float64
		letter          string
	}{
		{d.years, secondsPerYear, "Y"}, {d.months, secondsPerYear / 12, "M"}, {d.days, secondsPerDay, "D"},
		{d.hours, 3600, "H"}, {d.minutes, 60, "M"}, {d.seconds + d.microseconds/1e6, 1, "S"},
	}
	if parts <= 0 {
		parts = len(units) + 1
	}
	total := 0.0
	for _, unit := range units[:len(units)-1] {
		total += unit.amount * unit.seconds
	}
	total = math.RoundToEven(total+d.seconds) + d.microseconds/1e6
	text := "P"
	if total < 0 {
		text = "-P"
	}
	left, used := math.Abs(total), 0
	for _, unit := range units {
		if unit.letter == "H" {
			text += "T"
		}
		if used > 0 || unit.amount != 0 {
			used++
		}
		if unit.amount == 0 || used > parts {
			continue
		}
		amount, decimals := math.Abs(unit.amount), 0
		left -= amount * unit.seconds
		if unit.letter == "S" {
			decimals = precision
		} else if used == parts {
			amount += left / unit.seconds
		}
		number := strconv.FormatFloat(amount, 'f', decimals, 64)
		if decimals > 0 {
			number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
		}
		if number != "0" {
			text += number + unit.letter
		}
	}
	if text = strings.TrimSuffix(text, "T"); strings.HasSuffix(text, "P") {
		text += "0"
	}
	return text
}
