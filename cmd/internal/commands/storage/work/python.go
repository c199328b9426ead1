package work

import (
	"strings"
	"time"

	"github.com/gcops/gcops/ops/resource"
)

// Indented is JSON as both tools print it on several lines: with sorted keys, and two spaces to a level.
func Indented(value resource.Resource) string {
	return strings.TrimSpace(value.Get(`@pretty:{"sortKeys":true,"width":0}`).Raw)
}

// OneLine is Indented on one line.
func OneLine(value resource.Resource) string {
	var out strings.Builder
	for line := range strings.Lines(Indented(value)) {
		if out.WriteString(strings.TrimSpace(line)); strings.HasSuffix(line, ",\n") {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

// PythonTime rewrites one of the API's times as Python prints it.
func PythonTime(text string) string {
	moment, err := time.Parse(time.RFC3339, text)
	switch {
	case err != nil:
		return text
	case moment.Nanosecond() < int(time.Microsecond):
		return moment.Format("2006-01-02T15:04:05-07:00")
	default:
		return moment.Format("2006-01-02T15:04:05.000000-07:00")
	}
}
