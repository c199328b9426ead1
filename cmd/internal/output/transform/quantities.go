package transform

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/calendar"
	"github.com/gcops/gcops/cmd/internal/output/value"
)

func asFloat(v value.Value) (float64, bool) {
	number, ok := v.Number()
	return number.Float(), ok
}

func float(c *keypath.Call) keypath.Func {
	precision := decimals(c, "6")
	verb, hasVerb := c.Optional("spec")
	undefined := c.Undefined()
	spec, err := parseSpec("." + strconv.Itoa(precision) + verb)
	c.Check(err)
	return func(v value.Value) (value.Value, error) {
		number, ok := v.Number()
		switch {
		case !ok:
			return undefined, nil
		case !hasVerb:
			return value.Text(value.RoundFloat(number.Float(), precision)), nil
		}
		text, err := spec.float(number.Float())
		return value.Text(text), err
	}
}

// sizeUnit reads a factor such as 512, or a unit such as K or GiB, which it calls named.
func sizeUnit(text string) (bytes float64, named bool) {
	if factor, ok := asFloat(value.Text(text)); ok && factor != 0 {
		return factor, false
	}
	if text != "" {
		if power := strings.Index("KMGTP", strings.ToUpper(text[:1])); power >= 0 {
			return math.Pow(1024, float64(power+1)), true
		}
	}
	return 1, false
}

func size(c *keypath.Call) keypath.Func {
	zero, precision := value.Text(c.Text("zero", "0")), decimals(c, "1")
	unitIn, _ := sizeUnit(c.Text("units_in", ""))
	unitOut, fixedUnit := sizeUnit(c.Text("units_out", ""))
	least, ok := asFloat(value.Text(c.Text("min", "0")))
	if !ok {
		c.Fail("min must be a number")
	}
	return total(func(v value.Value) value.Value {
		if !v.Truthy() {
			return zero
		}
		amount, _ := asFloat(v)
		prefix := ""
		if amount < least {
			amount, prefix = least, "< "
		}
		amount *= unitIn
		if fixedUnit {
			return value.Text(strconv.FormatFloat(amount/unitOut, 'f', precision, 64))
		}
		var unit string
		for _, unit = range [...]string{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"} {
			if amount < 1024 {
				break
			}
			amount /= 1024
		}
		digits := precision
		if amount == math.Trunc(amount) {
			digits = 0
		}
		return value.Text(prefix + strconv.FormatFloat(amount, 'f', digits, 64) + " " + unit)
	})
}

// unitOf makes a reader of seconds. With a unit that is no number, as in the common date('%F', Z), it reads none.
func unitOf(c *keypath.Call) func(value.Value) (float64, bool) {
	unit, isNumber := asFloat(value.Text(c.Text("unit", "1")))
	if isNumber && unit == 0 {
		c.Fail("the unit must not be 0")
	}
	return func(v value.Value) (float64, bool) {
		count, ok := asFloat(v)
		return count / unit, ok && isNumber
	}
}

func zoneOf(c *keypath.Call, name string) *time.Location {
	text := c.Text(name, "")
	if text == "" {
		return nil
	}
	zone, err := c.Scope.Clock.Zone(text)
	c.Check(err)
	return zone
}

func date(c *keypath.Call) keypath.Func {
	return dates{c.Scope.Clock, c.Text("format", "%Y-%m-%dT%H:%M:%S"), unitOf(c), c.Undefined(), zoneOf(c, "tz"), zoneOf(c, "tz_default")}.bind(c)
}

func iso(c *keypath.Call) keypath.Func {
	return dates{clock: c.Scope.Clock, layout: "%Y-%m-%dT%H:%M:%S.%3f%Oz", seconds: asFloat, undefined: value.Text(c.Text("undefined", "T"))}.bind(c)
}

// dates holds the parameters of date().
type dates struct {
	clock          calendar.Clock
	layout         string
	seconds        func(value.Value) (float64, bool)
	undefined      value.Value
	shown, assumed *time.Location
}

func (d dates) bind(c *keypath.Call) keypath.Func {
	layout, err := calendar.ParseLayout(d.layout)
	c.Check(err)
	return total(func(v value.Value) value.Value {
		v = v.Field("datetime").Or(v) // a time that is spelled out in fields, as an image's is
		if seconds, ok := d.seconds(v); ok {
			if moment, ok := d.clock.FromUnix(seconds, d.assumed); ok {
				return value.Text(layout.Format(moment)) // gcloud applies no tz to a number
			}
		}
		moment, ok := d.clock.Parse(v.Text(), d.assumed)
		if !ok {
			return d.undefined
		}
		if d.shown != nil {
			moment.Time = moment.In(d.shown)
		}
		return value.Text(layout.Format(moment))
	})
}

func duration(c *keypath.Call) keypath.Func {
	start, end := c.Key(c.Text("start", "")), c.Key(c.Text("end", ""))
	parts, ok := parseInt(c.Text("parts", "3"))
	precision, inDays, inSeconds, undefined := decimals(c, "3"), c.Flag("calendar", true), unitOf(c), c.Undefined()
	clock := c.Scope.Clock
	between := func(from, to value.Value) (calendar.Duration, bool) {
		first, ok := clock.ParseLocal(from.Text())
		last := clock.Now
		if ok && to.Truthy() {
			var moment calendar.Moment
			moment, ok = clock.ParseLocal(to.Text())
			last = moment.Time
		}
		return calendar.Seconds(float64(last.UnixMicro()-first.UnixMicro())/1e6, inDays), ok
	}
	measure := func(v value.Value) (calendar.Duration, bool) {
		if len(start) > 0 && len(end) > 0 {
			return between(start.Get(v), end.Get(v))
		}
		if len(start) > 0 {
			return between(start.Get(v), value.Value{})
		}
		if seconds, ok := inSeconds(v); ok {
			return calendar.Seconds(seconds, inDays), seconds >= 0 && seconds < 1e16
		}
		if length, ok := calendar.ParseDuration(v.Text()); ok && v.Kind() == value.String {
			return length, true
		}
		return between(v, value.Value{})
	}
	return total(func(v value.Value) value.Value {
		if length, measured := measure(v); measured && ok {
			return value.Text(length.Format(parts, precision))
		}
		return undefined
	})
}

func decimals(c *keypath.Call, fallback string) int {
	n, ok := parseInt(c.Text("precision", fallback))
	if !ok || n < 0 || n > keypath.MaxWidth {
		c.Fail("the precision must be a number from 0 to %d", keypath.MaxWidth)
	}
	return n
}

func parseInt(text string) (int, bool) { return keypath.Token{Text: text}.Int() }
