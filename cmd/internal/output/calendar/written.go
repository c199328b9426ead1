package calendar

import (
	"slices"
	"strings"
	"time"
	"unicode"
)

const maxDateLength = 100

// parseWritten reads the ways that people write a date. As in gcloud, a missing day or month is
// today's. The result is in now's zone unless the text names one.
func (c Clock) parseWritten(text string, now time.Time) (time.Time, bool) {
	if !strings.ContainsAny(text, "0123456789") {
		return time.Time{}, false
	}
	text = yearBeforeTime(text)
	zone, named := now.Location(), false
	if cut := strings.LastIndexFunc(text, func(r rune) bool { return r == ' ' || unicode.IsDigit(r) }) + 1; isZoneName(text[cut:]) {
		written, err := c.Zone(text[cut:])
		if err != nil {
			return time.Time{}, false
		}
		zone, named, text = written, true, strings.TrimSpace(text[:cut])
	}
	for _, day := range [...]string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "1/2/2006", "1-2-2006",
		"Jan 2 2006", "Jan 2, 2006", "January 2 2006", "January 2, 2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Mon, 2 Jan 2006", "Mon 2 Jan 2006",
	} {
		if t, hasOffset, ok := parseDay(day, text, zone); ok && (!named || !hasOffset) {
			return t, true
		}
	}
	for _, layout := range [...]string{"2006", "2006-1", "2006/1", "Jan 2006", "January 2006"} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() >= 1000 {
			month := t.Month()
			if layout == "2006" {
				month = now.Month()
			}
			lastDay := time.Date(t.Year(), month+1, 0, 0, 0, 0, 0, time.UTC).Day()
			return time.Date(t.Year(), month, min(now.Day(), lastDay), 0, 0, 0, 0, zone), true
		}
	}
	if t, _, ok := parseDay(time.DateOnly, now.Format("2006-01-02 ")+text, zone); ok && strings.Contains(text, ":") {
		return t, true
	}
	return time.Time{}, false
}

// yearBeforeTime turns what $(date) prints, Thu Jan  1 09:00:00 UTC 2026, into Jan 1 2026 09:00:00 UTC.
func yearBeforeTime(text string) string {
	words := strings.Fields(text)
	last := len(words) - 1
	if last < 4 {
		return text
	}
	if _, err := time.Parse("Mon 2006", words[0]+" "+words[last]); err != nil {
		return text
	}
	return strings.Join(slices.Concat(words[1:3], words[last:], words[3:last]), " ")
}

func isZoneName(word string) bool {
	return word == "Z" || len(word) >= 3 && word[0] >= 'A' && word[0] <= 'Z'
}

// parseDay reads a day in one layout, with any time of day and offset after it.
func parseDay(day, text string, zone *time.Location) (t time.Time, hasOffset, ok bool) {
	t, err := time.ParseInLocation(day, text, zone)
	if err == nil {
		return t, false, t.Year() >= 1000
	}
	if !strings.Contains(err.Error(), "extra text") {
		return t, false, false // not even the day fits
	}
	for _, clock := range [...]string{"15:04:05", "15:04", "150405", "1504", "15", "3:04:05 PM", "3:04 PM", "3:04PM", "3:04pm", "3:04 pm", "3 PM", "3PM", "3 pm", "3pm"} {
		for _, separator := range [...]string{"T", " ", "t"} {
			for _, offset := range [...]string{"", "-07:00", "-0700", "-07", " -07:00", " -0700", " -07"} {
				if t, err := time.ParseInLocation(day+separator+clock+offset, text, zone); err == nil {
					return t.Truncate(time.Microsecond), offset != "", t.Year() >= 1000
				}
			}
		}
	}
	return t, false, false
}
