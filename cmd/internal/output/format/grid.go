package format

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// grid draws a table whose widths are known.
type grid struct {
	out     *Output
	columns []gridColumn
	box     box
	pad     int
	ascii   bool
}

type gridColumn struct {
	*attributes
	index, size int
}

// box is the characters of a frame. It is zero for a table that has none.
type box struct {
	horizontal, vertical            string
	top, underTitle, middle, bottom joints
}

type joints struct{ left, inner, right string }

func newBox(ascii bool) box {
	if ascii {
		plus := joints{"+", "+", "+"}
		return box{"-", "|", plus, plus, plus, plus}
	}
	return box{"─", "│", joints{"┌", "┬", "┐"}, joints{"├", "┬", "┤"}, joints{"├", "┼", "┤"}, joints{"└", "┴", "┘"}}
}

func (g *grid) boxed() bool { return g.box.vertical != "" }

func (g *grid) contentWidth() (width int) {
	for _, c := range g.columns {
		width += c.size
	}
	return width
}

func wraps(c gridColumn) bool { return *c.wrap != 0 }

// wrap shares out among the wrapping columns what the others leave of a line.
func (g *grid) wrap(lineWidth int) {
	available := lineWidth - (len(g.columns)-1)*g.pad
	if g.boxed() {
		available = lineWidth - 3*len(g.columns) - 1
	}
	if available >= g.contentWidth() {
		return
	}
	wrapping := 0
	for _, c := range g.columns {
		if wraps(c) {
			wrapping++
		} else {
			available -= c.size
		}
	}
	for i, c := range g.columns {
		if wraps(c) {
			g.columns[i].size = max(available/wrapping, min(*c.wrap, c.size), 0)
		}
	}
}

func (g *grid) rule(j joints) string {
	if !g.boxed() {
		return ""
	}
	segments := make([]string, len(g.columns))
	for i, c := range g.columns {
		segments[i] = strings.Repeat(g.box.horizontal, c.size+2)
	}
	return j.left + strings.Join(segments, j.inner) + j.right + "\n"
}

// title centres a title, and widens the columns if it needs more room.
func (g *grid) title(text string) {
	count := len(g.columns)
	if width := displayWidth(text); g.contentWidth() < width && !slices.ContainsFunc(g.columns, wraps) {
		for i := range g.columns {
			g.columns[i].size += (width + count - 1) / count
		}
	}
	text = g.encodable(text)
	if !g.boxed() {
		before, _ := center.margins(text, g.contentWidth()+g.pad*(count-1)-displayWidth(text))
		g.out.write(strings.TrimRightFunc(strings.Repeat(" ", before)+text, value.IsSpace) + "\n")
		return
	}
	g.out.write(g.rule(joints{g.box.top.left, g.box.horizontal, g.box.top.right}) + g.box.vertical)
	g.justify(text, center, g.contentWidth()+3*count-1-displayWidth(text))
	g.out.write(g.box.vertical + "\n")
}

func (g *grid) justify(text string, align alignment, spare int) {
	before, after := align.margins(text, spare)
	g.out.spaces(before)
	g.out.write(text)
	g.out.spaces(after)
}

func (g *grid) encodable(text string) string {
	if !g.ascii {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return '?'
		}
		return r
	}, text)
}

func (g *grid) heading() {
	labels := make([]string, len(g.columns))
	for i, c := range g.columns {
		labels[i] = *c.label
	}
	if !g.boxed() {
		g.row(labels)
		return
	}
	for i, c := range g.columns {
		g.out.write(g.box.vertical + " ")
		g.justify(labels[i], center, c.size-utf8.RuneCountInString(labels[i]))
		g.out.write(" ")
	}
	g.out.write(g.box.vertical + "\n" + g.rule(g.box.middle))
}

// row draws as many lines as the cells need, and uses them up. Without a box, no line ends in space.
func (g *grid) row(cells []string) {
	for more := true; more && g.out.Spill() == nil; {
		more = false
		owed := 0
		for i, c := range g.columns {
			var text string
			text, cells[i] = cutLine(cells[i], c.size)
			text, more = g.encodable(text), more || cells[i] != ""
			width := displayWidth(text)
			if g.boxed() {
				g.out.write(g.box.vertical + " ")
				g.justify(text, c.align, c.size-width)
				g.out.write(" ")
				continue
			}
			before, after := c.align.margins(text, c.size-width)
			trimmed := strings.TrimRightFunc(text, value.IsSpace)
			if trimmed == "" {
				owed += g.pad + before + width + after
				continue
			}
			g.out.spaces(max(owed, 0) + before)
			g.out.write(trimmed)
			owed = g.pad + after + displayWidth(text[len(trimmed):])
		}
		g.out.write(g.box.vertical)
		g.out.write("\n")
	}
}
