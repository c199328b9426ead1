package verify

import (
	"errors"
	"slices"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/sample"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// requiredInputs tries awkward values in the inputs that every line has.
func (e *Examiner) requiredInputs() error {
	for _, input := range e.Row.Inputs {
		if !input.Required {
			continue
		}
		d := e.usual(e.Row.Routes[0])
		if err := e.check(d.set(input.Name, d.valueOf(input, sample.Awkward)).line("--format=none")); differs(err) {
			return err
		}
		if err := e.bareNumber(d, input); err != nil {
			return err
		}
		e.flagNames(d, input.Name)
	}
	return nil
}

// flags tries each optional input alone, then all of them together on each route, then empty.
func (e *Examiner) flags() error {
	for _, name := range optional(e.Row) {
		if e.Row.Input(name) == nil {
			continue // it went with another
		}
		if err := e.alone(name); err != nil {
			e.drop(name, err)
		}
	}
	for _, route := range e.Row.Routes {
		e.together(e.usual(route), optional(e.Row))
	}
	e.empty(e.usual(e.Row.Routes[0]), emptiable(e.Row))
	e.namesWithFlags()
	if slices.ContainsFunc(e.Row.OneOf, func(set []string) bool { return len(set) == 0 }) {
		return errors.New("none of the flags of which it needs one is admitted")
	}
	return nil
}

func (e *Examiner) drop(name string, reason error) {
	for _, dropped := range drop(e.Row, name) {
		e.Omitted[dropped] = reason.Error()
	}
}

// alone wants agreement on one value, and no difference on an awkward one. A line shows the default format too.
func (e *Examiner) alone(name string) (err error) {
	input := *e.Row.Input(name)
	for _, route := range e.Row.Routes[:min(len(e.Row.Routes), 3)] {
		d := e.usual(route).with(name)
		for _, style := range []sample.Style{sample.Awkward, sample.Fitting, sample.Small} {
			if input.Kind == row.Switch && style == sample.Awkward {
				continue // inference saw both of its values
			}
			d = d.set(name, d.valueOf(input, style))
			if err = e.check(d.line()); err == nil {
				e.flagNames(d, name)
				return e.bareNumber(d, input)
			} else if differs(err) {
				return err
			}
		}
	}
	return err
}

// bareNumber tries a duration or a size without its unit, for which not every flag assumes seconds or gibibytes.
func (e *Examiner) bareNumber(d draft, input row.Input) error {
	if input.Kind != row.Duration && input.Kind != row.Size {
		return nil
	}
	for _, number := range []string{"3600", "90", "2"} {
		if err := e.check(d.setText(input.Name, number).line("--format=none")); !errors.Is(err, errGcloudRefuses) {
			return err
		}
	}
	return nil
}

// flagNames tries a relative name in a flag that names a resource.
func (e *Examiner) flagNames(d draft, name string) {
	input := e.Row.Input(name)
	if named, found := d.named(*input, ""); found {
		e.takeNames(input, []trial.Line{named.line("--format=none")})
	}
}

// namesWithFlags gives a whole name beside each flag that borrows the project or a place. gcloud takes those from the
// name for some flags and not for others, and where it does not, the row takes only ids.
func (e *Examiner) namesWithFlags() {
	for _, route := range e.Row.Routes {
		named := e.Row.Input(subject(route))
		for _, input := range e.Row.Inputs {
			if named == nil || !named.Names || !borrows(input, route) {
				continue
			}
			d, _ := e.usual(route).with(input.Name).named(*named, "")
			if err := e.check(d.line("--format=none")); differs(err) {
				named.Names, e.Omitted["whole names for "+named.Name] = false, err.Error()
			}
		}
	}
}

// together gives inputs at once. Where gcloud refuses that, it tries each half; where gcops differs, it drops the first
// input that makes the difference.
func (e *Examiner) together(d draft, names []string) {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return e.Row.Input(name) == nil })
	if len(names) == 0 {
		return
	}
	all := d.with(names...)
	err := e.check(all.line("--format=none"))
	if errors.Is(err, errGcloudRefuses) && len(names) > 1 {
		e.together(d, names[:len(names)/2])
		e.together(d, names[len(names)/2:])
		return
	}
	if !differs(err) {
		if passedOver := slices.DeleteFunc(slices.Clone(names), all.has); len(passedOver) < len(names) {
			e.together(d, passedOver)
		}
		return
	}
	for i, name := range names {
		if err := e.check(d.with(names[:i+1]...).line("--format=none")); differs(err) {
			e.drop(name, err)
			e.together(d, names)
			return
		}
	}
}

// empty lets inputs be empty or zero where gcloud sends that as any other value, and does not take it for absent.
func (e *Examiner) empty(d draft, names []string) {
	if len(names) == 0 {
		return
	}
	emptied := d.with(names...)
	tried := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !emptied.has(name) })
	for _, name := range tried {
		input := e.Row.Input(name)
		emptied, input.Empty = emptied.setText(name, zeroOf(*input)), true
	}
	if e.check(emptied.line("--format=none")) == nil {
		return
	}
	for _, name := range tried {
		e.Row.Input(name).Empty = false
	}
	if len(names) > 1 {
		e.empty(d, names[:len(names)/2])
		e.empty(d, names[len(names)/2:])
	}
}
