package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/value"
	"github.com/gcops/gcops/ops/service/schema"
)

// As says what the next result is, for a command that prints more than one type.
func (p *Plan) As(t schema.Type) {
	p.options.Type, p.types = t, schema.Load(t.Document)
}

// typed rewrites a row as it comes out of gcloud's API types: names in order, floats marked as floats,
// bytes in URL-safe base64, and no empty lists. Of gcops's own data it only orders the names.
func (p *Plan) typed(row value.Value) value.Value {
	if !p.options.Verbatim {
		return p.typedAs(p.options.Type.Name, row)
	}
	for _, name := range p.options.TypedFields {
		if field, found := row.Lookup(name); found {
			row = value.MapOf(value.Set(row.AppendMembers(nil), name, p.typedAs(schema.ByKind, field)))
		}
	}
	return row
}

var urlSafe = strings.NewReplacer("+", "-", "/", "_")

func (p *Plan) typedAs(what string, v value.Value) value.Value {
	switch {
	case v.Kind() == value.List:
		items := slices.Collect(v.Items)
		for i, item := range items {
			items[i] = p.typedAs(what, item)
		}
		return value.ListOf(items)
	case v.Kind() == value.Map:
		return p.typedObject(what, v)
	case what == schema.Float:
		return v.AsFloat()
	case what == schema.Bytes && v.Kind() == value.String:
		return value.Text(urlSafe.Replace(v.Text()))
	}
	return v
}

func (p *Plan) typedObject(what string, object value.Value) value.Value {
	unknown := ""
	if what == schema.ByKind { // such an object may have others of its sort among its fields
		what, unknown = p.types.Fields(schema.ByKind)[object.Field("kind").Text()], schema.ByKind
	}
	fields := p.types.Fields(what)
	members := slices.DeleteFunc(object.AppendSorted(nil), func(m value.Member) bool {
		return p.options.Type.Document != "" && m.Value.Kind() == value.List && !m.Value.Truthy()
	})
	for i, member := range members {
		members[i].Value = p.typedAs(cmp.Or(fields.Of(member.Name), unknown), member.Value)
	}
	return value.MapOf(members)
}
