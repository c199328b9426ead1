package compute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/ops/resource"
)

// Members is a list in a resource, whose members differ in one field.
type Members struct{ Path, Key, Noun string }

// The lists that commands add to and remove from.
var (
	Backends         = Members{"backends", "group", "backend"}
	BGPPeers         = Members{"bgpPeers", "name", "BGP peer"}
	RouterInterfaces = Members{"interfaces", "name", "interface"}
	SecondaryRanges  = Members{"secondaryIpRanges", "rangeName", "secondary range"}
)

// Add appends members, none of which may be there.
func (m Members) Add(added ...resource.Resource) Patch {
	return m.editing(func(members []resource.Resource) ([]resource.Resource, error) {
		for _, member := range added {
			if _, err := m.find(members, member.Text(m.Key)); err == nil {
				return nil, fmt.Errorf("it has the %s %s already", m.Noun, withoutHost(member.Text(m.Key)))
			}
			members = append(members, member)
		}
		return members, nil
	})
}

// Remove takes out members, all of which must be there.
func (m Members) Remove(keys ...string) Patch {
	return m.editing(func(members []resource.Resource) ([]resource.Resource, error) {
		for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
			i, err := m.find(members, key)
			if err != nil {
				return nil, err
			}
			members = slices.Delete(members, i, i+1)
		}
		return members, nil
	})
}

// Edit replaces one member with what edit makes of it.
func (m Members) Edit(key string, edit func(member resource.Resource) (resource.Resource, error)) Patch {
	return m.editing(func(members []resource.Resource) ([]resource.Resource, error) {
		i, err := m.find(members, key)
		if err == nil {
			members[i], err = edit(members[i])
		}
		return members, err
	})
}

func (m Members) editing(edit func([]resource.Resource) ([]resource.Resource, error)) Patch {
	return func(current resource.Resource) (resource.Resource, error) {
		members, err := edit(slices.Collect(current.Items(m.Path)))
		if err != nil {
			return "", fmt.Errorf("%s: %w", current.Text("name"), err)
		}
		return resource.Empty.With(m.Path, resource.List(members...)), nil
	}
}

func (m Members) find(members []resource.Resource, key string) (int, error) {
	var keys []string
	for _, member := range members {
		keys = append(keys, withoutHost(member.Text(m.Key)))
	}
	if i := slices.Index(keys, withoutHost(key)); i >= 0 {
		return i, nil
	}
	return 0, fmt.Errorf("it has no %s %s, only %v", m.Noun, withoutHost(key), keys)
}

func withoutHost(link string) string { return link[max(0, strings.Index(link, "projects/")):] }

// RemoveBGPPeers also removes the MD5 keys that no peer uses any more.
func RemoveBGPPeers(names ...string) Patch {
	return func(router resource.Resource) (resource.Resource, error) {
		patch, err := BGPPeers.Remove(names...)(router)
		if err != nil || !router.Get("md5AuthenticationKeys").Exists() {
			return patch, err
		}
		used := patch.Texts("bgpPeers.#.md5AuthenticationKeyName")
		keys := slices.DeleteFunc(slices.Collect(router.Items("md5AuthenticationKeys")), func(key resource.Resource) bool {
			return !slices.Contains(used, key.Text("name"))
		})
		return patch.With("md5AuthenticationKeys", resource.List(keys...)), nil
	}
}
