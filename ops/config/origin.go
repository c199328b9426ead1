package config

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Origin is how a stored value came to be there, which decides whether a later run may use it.
type Origin struct {
	Credentials   string    `json:"credentials"`      // names those of the run that stored it; never a secret
	Script        string    `json:"script,omitempty"` // the script that stored it, if one did
	Shell         int       `json:"shell,omitempty"`  // else the process that started the command
	Gcloud        string    `json:"gcloud,omitempty"` // the value in gcloud's files then
	GcloudWritten time.Time `json:"gcloudWritten,omitzero"`
}

// Entry is one stored value with what is known of it.
type Entry struct {
	Value    string
	Replaced string // what Terraform's variables said when it was stored
	Origin   Origin // zero where an earlier release stored it
}

// everyConfiguration stands for the configuration's name where a property belongs to none.
const everyConfiguration = "*"

func (c *Config) scope(property Property) string {
	if property == ActiveConfiguration {
		return everyConfiguration
	}
	return c.Name
}

// Entry is what the store holds for a property. Looking at it is no use of it.
func (c *Config) Entry(contents *Contents, property Property) Entry {
	return contents.entry(c.scope(property), property)
}

// Put is the edit that stores an entry. The zero one removes the property.
func (c *Config) Put(contents *Contents, property Property, entry Entry) {
	contents.Put(c.scope(property), property, entry)
}

func (c *Contents) entry(name string, property Property) Entry {
	return Entry{c.Configurations[name][property], c.Replaced[name][property], c.Origins[name+"/"+string(property)]}
}

// Put stores an entry in the named configuration. The zero one removes the property.
func (c *Contents) Put(name string, property Property, entry Entry) {
	c.Configurations.Put(name, property, entry.Value)
	c.Replaced.Put(name, property, entry.Replaced)
	key := name + "/" + string(property)
	if c.Origins[key] = entry.Origin; entry.Origin == (Origin{}) {
		delete(c.Origins, key)
	}
}

// StoredProperties are those for which the store has a value.
func (c *Config) StoredProperties() []Property {
	all := c.Stored.Configurations
	return slices.Concat(slices.Collect(maps.Keys(all[everyConfiguration])), slices.Sorted(maps.Keys(all[c.Name])))
}

// Steering are the stored properties that the command has read so far, less those that only gcloud's upkeep heeds.
// A value that a flag beats, or that the command has no use for, is not among them.
func (c *Config) Steering() []Property {
	return slices.DeleteFunc(c.StoredProperties(), func(property Property) bool {
		_, read := c.read.Load(property)
		return !read || property.isUpkeep()
	})
}

func (p Property) isUpkeep() bool {
	section, _ := p.Split()
	return section == "component_manager" || section == "metrics" || section == "survey" ||
		strings.HasPrefix(string(p), "core/disable_") && p != DisablePrompts
}

// Script identifies the running script, or is "" outside one.
func (c *Config) Script() string { return c.Stored.Script }
