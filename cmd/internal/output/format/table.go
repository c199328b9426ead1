package format

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

const (
	defaultWrapWidth     = 10
	defaultTerminalWidth = 80
)

// table keeps the text of its cells, and nothing else of a row, until it knows their widths.
type table struct {
	cellReader
	format   *Format
	out      *Output
	shown    []int // the columns that have a place in the grid
	sortKeys []int
	nested   []nestedColumn
	pages    int

	text    strings.Builder // all cells, row by row
	ends    []int           // where each cell ends in text
	numbers []float64       // for each row, its sort keys as numbers
}

// nestedColumn is printed under its row, in a format of its own.
type nestedColumn struct {
	index   int
	printer Printer
	out     *Output
	values  []value.Value
}

func newTable(f *Format, out *Output) *table {
	t := &table{cellReader: f.cellReader(), format: f, out: out}
	columns := f.projection.columns
	for i, c := range columns {
		if c.subformat != nil {
			inner := &Output{Terminal: out.Terminal, Width: out.Width}
			t.nested = append(t.nested, nestedColumn{index: i, printer: c.subformat.NewPrinter(inner), out: inner})
		} else if !c.hidden {
			t.shown = append(t.shown, i)
		}
		if valueOf(c.order) != 0 || *c.reverse {
			t.sortKeys = append(t.sortKeys, i)
		}
	}
	rank := func(i int) int { return cmp.Or(valueOf(columns[i].order), math.MaxInt) }
	slices.SortStableFunc(t.sortKeys, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return t
}

func (t *table) add(record value.Value, _ bool) error {
	cells, err := t.read(record)
	if err != nil {
		return err
	}
	for _, cell := range cells {
		text := ""
		if !cell.IsNull() {
			text = cell.Display()
		}
		if t.out.Terminal {
			text = defuse(text)
		}
		t.text.Grow(len(text)) // doubles, where append would grow by a quarter
		t.text.WriteString(text)
		t.ends = append(t.ends, t.text.Len())
	}
	for _, i := range t.sortKeys {
		number := math.Inf(1)
		if cells[i].IsNumber() {
			number = cells[i].Float()
		}
		t.numbers = append(t.numbers, number)
	}
	for i := range t.nested {
		t.nested[i].values = append(t.nested[i].values, cells[t.nested[i].index].Clone())
	}
	return nil
}

func (t *table) cell(row, column int) string {
	i, start := row*len(t.projection.columns)+column, 0
	if i > 0 {
		start = t.ends[i-1]
	}
	return t.text.String()[start:t.ends[i]]
}

// sortedRows puts numbers before text, and keeps equal rows in the order they came.
func (t *table) sortedRows() []int {
	rows := make([]int, len(t.ends)/len(t.projection.columns))
	for i := range rows {
		rows[i] = i
	}
	if len(t.sortKeys) == 0 {
		return rows
	}
	slices.SortFunc(rows, func(a, b int) int {
		for i, column := range t.sortKeys {
			order := cmp.Or(
				cmp.Compare(t.numbers[a*len(t.sortKeys)+i], t.numbers[b*len(t.sortKeys)+i]),
				strings.Compare(t.cell(a, column), t.cell(b, column)))
			if *t.projection.columns[column].reverse {
				order = -order
			}
			if order != 0 {
				return order
			}
		}
		return a - b
	})
	return rows
}

func (t *table) page() error {
	t.pages++
	err := t.finish()
	t.out.write("\n")
	return err
}

func (t *table) finish() (err error) {
	if len(t.ends) == 0 {
		return nil
	}
	if len(t.shown) == 0 {
		err = t.printNestedOnly()
	} else {
		err = t.print(t.sortedRows())
	}
	t.text, t.ends, t.numbers = strings.Builder{}, t.ends[:0], t.numbers[:0]
	for i := range t.nested {
		t.nested[i].values = nil
	}
	return err
}

// printNestedOnly makes one result of each column when the table has no cells of its own.
func (t *table) printNestedOnly() error {
	for _, column := range t.nested {
		for _, v := range column.values {
			if err := column.printer.addResult(v, true); err != nil {
				return err
			}
		}
		if err := column.printer.finish(); err != nil {
			return err
		}
		t.out.text, column.out.text = append(t.out.text, column.out.text...), nil
	}
	return nil
}

func (t *table) printNested(row int) error {
	for _, column := range t.nested {
		if err := column.printer.printResult(column.values[row]); err != nil {
			return err
		}
		for line := range strings.Lines(string(column.out.text)) {
			if strings.HasSuffix(line, "\n") {
				t.out.write("    " + line)
			}
		}
		column.out.text = column.out.text[:0]
	}
	return nil
}

func (t *table) print(rows []int) error {
	g := t.layOut(rows)
	if len(g.columns) == 0 {
		return nil
	}
	title, titled := t.format.options["title"]
	if titled = titled && title.Present && t.pages <= 1; titled {
		g.title(title.Text)
	}
	top := g.rule(g.box.top)
	if titled && title.Text != "" {
		top = g.rule(g.box.underTitle)
	}
	t.out.write(top)
	if !t.format.options.has("no-heading") && t.projection.hasLabels() {
		g.heading()
	}
	between, bottom := "", g.rule(g.box.bottom)
	if len(t.nested) > 0 {
		between = top
	} else if t.format.options.has("all-box") {
		between = g.rule(g.box.middle)
	}
	cells := make([]string, len(g.columns))
	for n, row := range rows {
		if n > 0 {
			t.out.write(between)
		}
		for i, c := range g.columns {
			cells[i] = t.cell(row, c.index)
		}
		if g.row(cells); len(t.nested) > 0 || n == len(rows)-1 {
			t.out.write(bottom)
		}
		if err := cmp.Or(t.printNested(row), t.out.Spill()); err != nil {
			return err
		}
	}
	return nil
}

// layOut measures the columns, and drops the optional ones that are empty.
func (t *table) layOut(rows []int) *grid {
	options := t.format.options
	g := &grid{out: t.out, pad: options.number("pad", 2), ascii: options.has("ascii")}
	if options.has("box") || options.has("all-box") {
		g.box, g.pad = newBox(g.ascii), 1
	}
	t.shown = slices.DeleteFunc(t.shown, func(index int) bool {
		c, width := t.projection.columns[index], 0
		for row := range rows {
			if text := t.cell(row, index); len(text) > width {
				width = max(width, displayWidth(text))
			}
		}
		if *c.optional && width == 0 {
			return true
		}
		if !options.has("no-heading") {
			width = max(width, displayWidth(*c.label))
		}
		g.columns = append(g.columns, gridColumn{c.attributes, index, max(width, *c.width)})
		return false
	})
	g.wrap(options.number("width", cmp.Or(t.out.Width, defaultTerminalWidth)) - options.number("margin", 0))
	return g
}
