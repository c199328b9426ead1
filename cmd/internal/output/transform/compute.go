package transform

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/output/keypath"

	"github.com/gcops/gcops/cmd/internal/output/value"
)

// Compute is the transforms of the Compute Engine commands.
func Compute(c *keypath.Call) keypath.Func {
	// describe binds a transform that gives "" when it has no answer, and reads only these fields.
	describe := func(text func(value.Value) string, fields ...string) keypath.Func {
		if len(fields) > 0 {
			c.ReadsNames(fields...)
		}
		undefined := c.Undefined()
		return total(func(v value.Value) value.Value { return value.Text(text(v)).Or(undefined) })
	}
	switch c.Name {
	case "address_range":
		c.ReadsNames("address", "prefixLength")
		return total(addressRange)
	case "external_ip":
		return describe(externalIPs, "networkInterfaces")
	case "firewall_rule":
		return describe(firewallRule)
	case "internal_ip":
		return describe(internalIPs)
	case "ip_address":
		return describe(forwardedAddresses, "IPAddress", "IPAddresses")
	case "location":
		return describe(func(v value.Value) string { return after(v.Field(locationScope(v)).Text(), "/") }, "zone", "region")
	case "location_scope":
		return describe(locationScope, "zone", "region")
	case "machine_type":
		return describe(machineType)
	case "name":
		return describe(func(v value.Value) string { return after(v.Text(), "/") })
	case "next_maintenance":
		return describe(nextMaintenance)
	case "operation_http_status":
		c.ReadsNames("status", "httpErrorStatusCode")
		return operationHTTPStatus(c.Undefined())
	case "project":
		return describe(selfLinkPart("/projects/"), "selfLink")
	case "quota":
		return describe(quota)
	case "scoped_suffixes":
		return scopedSuffixes(c.Undefined())
	case "status":
		return describe(status, "status", "deprecated")
	case "type_suffix":
		return describe(typeSuffix)
	case "uri": // unlike the general one, it takes only a resource, and has no default
		var undefined value.Value
		if text, given := c.Optional("undefined"); given {
			undefined = value.Text(text)
		}
		c.ReadsRow()
		return total(func(v value.Value) value.Value { return URI(v).Or(undefined) })
	case "zone":
		return describe(selfLinkPart("/zones/"), "selfLink")
	}
	return nil
}

func addressRange(address value.Value) value.Value {
	if length := address.Field("prefixLength"); length.Truthy() {
		return value.Text(address.Field("address").Text() + "/" + length.String())
	}
	return address.Field("address")
}

func forwardedAddresses(rule value.Value) string {
	if addresses := rule.Field("IPAddresses"); addresses.Truthy() {
		return strings.Join(slices.Sorted(slices.Values(elementStrings(addresses))), ",")
	}
	return rule.Field("IPAddress").Text()
}

// addressLines lists IPv4 addresses, then IPv6 ranges, one to a line.
type addressLines struct{ v4, v6 string }

func (a *addressLines) add(v4, v6, prefixLength value.Value) {
	a.v4 = joinLines(a.v4, v4.Text())
	if v6.Truthy() && prefixLength.Truthy() {
		a.v6 = joinLines(a.v6, v6.Text()+"/"+prefixLength.String())
	}
}

func joinLines(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n" + second
}

func internalIPs(interfaces value.Value) string {
	var lines addressLines
	for nic := range interfaces.Items {
		var v4, v6, length value.Value
		for name, field := range nic.Members {
			switch name {
			case "networkIP":
				v4 = field
			case "ipv6Address":
				v6 = field
			case "internalIpv6PrefixLength":
				length = field
			}
		}
		lines.add(v4, v6, length)
	}
	return joinLines(lines.v4, lines.v6)
}

func externalIPs(instance value.Value) string {
	var lines addressLines
	for nic := range instance.Field("networkInterfaces").Items {
		var v4, v6 value.Value
		for name, field := range nic.Members {
			switch name {
			case "accessConfigs":
				v4 = field.First()
			case "ipv6AccessConfigs":
				v6 = field.First()
			}
		}
		lines.add(v4.Field("natIP"), v6.Field("externalIpv6"), v6.Field("externalIpv6PrefixLength"))
	}
	return joinLines(lines.v4, lines.v6)
}

func firewallRule(rule value.Value) string {
	protocol, ports := rule.Field("IPProtocol").Text(), rule.Field("ports")
	if protocol == "" || ports.IsNull() {
		return protocol
	}
	entries := elementStrings(ports)
	for i, port := range entries {
		entries[i] = protocol + ":" + port
	}
	return strings.Join(entries, ",")
}

func locationScope(v value.Value) string {
	for _, scope := range [...]string{"zone", "region"} {
		if v.Field(scope).Truthy() {
			return scope
		}
	}
	return ""
}

// machineType spells out FAMILY-custom-CPUS-MEBIBYTES, and leaves other types alone.
func machineType(v value.Value) string {
	const digits = "0123456789"
	text := v.Text()
	before, shape, custom := strings.Cut(text, "-custom-")
	for ; custom; before, shape, custom = strings.Cut(shape, "-custom-") {
		family := before[len(strings.TrimRight(before, digits+"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")):]
		cpus, rest, _ := strings.Cut(shape, "-")
		memory, err := strconv.ParseFloat(rest[:len(rest)-len(strings.TrimLeft(rest, digits))], 64)
		if err == nil && family != "" && cpus != "" && strings.Trim(cpus, digits) == "" {
			return fmt.Sprintf("custom (%s, %s vCPU, %.2f GiB)", family, cpus, memory/1024)
		}
	}
	return text
}

func nextMaintenance(windows value.Value) string {
	var begin, end string
	for window := range windows.Items {
		if candidate := window.Field("beginTime").Text(); begin == "" || candidate < begin {
			begin, end = candidate, window.Field("endTime").Text()
		}
	}
	if begin == "" || end == "" {
		return ""
	}
	return begin + "--" + end
}

func operationHTTPStatus(undefined value.Value) keypath.Func {
	return total(func(operation value.Value) value.Value {
		if operation.Field("status").Text() != "DONE" {
			return undefined
		}
		return operation.Field("httpErrorStatusCode").Or(value.Integer(200))
	})
}

func selfLinkPart(marker string) func(value.Value) string {
	return func(v value.Value) string {
		part, _, _ := strings.Cut(scopedPath(v.Field("selfLink"), marker), "/")
		return part
	}
}

func quota(v value.Value) string {
	usage, limit := v.Field("usage"), v.Field("limit")
	if !usage.IsNumber() || !limit.IsNumber() {
		return ""
	}
	decimals := 2
	if math.Mod(usage.Float(), 1) == 0 && math.Mod(limit.Float(), 1) == 0 {
		decimals = 0
	}
	return fmt.Sprintf("%.*f/%.*f", decimals, usage.Float(), decimals, limit.Float())
}

func scopedSuffixes(undefined value.Value) keypath.Func {
	return total(func(urls value.Value) value.Value {
		var suffixes []value.Value
		for url := range urls.Elements {
			if url.Kind() != value.String {
				return undefined
			}
			marker := "/"
			for _, scope := range [...]string{"/regions/", "/zones/"} {
				if strings.Contains(url.Text(), scope) {
					marker = scope
				}
			}
			suffixes = append(suffixes, value.Text(after(url.Text(), marker)))
		}
		slices.SortFunc(suffixes, func(a, b value.Value) int { return strings.Compare(a.Text(), b.Text()) })
		return value.ListOf(suffixes).Or(undefined)
	})
}

func status(v value.Value) string {
	if deprecated := v.Field("deprecated"); deprecated.Truthy() {
		return v.Field("status").String() + " (" + deprecated.Field("state").Text() + ")"
	}
	return v.Field("status").Text()
}

func typeSuffix(url value.Value) string {
	segments := strings.Split(url.Text(), "/")
	return strings.Join(segments[max(len(segments)-2, 0):], "/")
}
