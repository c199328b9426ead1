package config

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
)

// ActiveConfiguration names the configuration in use. It is found and stored as a property is, but is in no list of them.
const ActiveConfiguration Property = "active/config_name"

// NoConfiguration is the name of the configuration that always exists and holds nothing.
const NoConfiguration = "NONE"

const defaultName = "default"

// CheckName refuses what cannot name a new configuration.
func CheckName(name string) error {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if strings.IndexAny(name, letters) != 0 || strings.Trim(name, letters+"0123456789-") != "" {
		return fmt.Errorf("%q cannot name a configuration: start with a lower-case letter, and go on with those, digits and hyphens", name)
	}
	return nil
}

// Names are the configurations that the store or gcloud has.
func (c *Config) Names() []string {
	names := slices.Concat(c.GcloudNames(), c.Stored.Created, slices.Collect(maps.Keys(c.Stored.Configurations)))
	if c.Name == defaultName || len(c.GcloudNames()) == 0 { // gcloud makes it when it first runs
		names = append(names, defaultName)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return CheckName(name) != nil })
}

// GcloudNames are the configurations that have a file of gcloud's.
func (c *Config) GcloudNames() (names []string) {
	entries, _ := os.ReadDir(under(c.GcloudDir, "configurations"))
	for _, entry := range entries {
		if name, ok := strings.CutPrefix(entry.Name(), "config_"); ok {
			names = append(names, name)
		}
	}
	return names
}

// Saved is what a configuration holds in gcloud's file and the store, whatever flags and variables say.
func (c *Config) Saved(name string) (Values, error) {
	values, _, err := c.readGcloud(name)
	maps.DeleteFunc(values, func(property Property, value string) bool { return value == c.Stored.Hidden[name][property] })
	maps.Copy(values, c.Stored.Configurations[name])
	return values, err
}

// Create makes a configuration exist, even while it holds nothing.
func (c *Contents) Create(name string) {
	if !slices.Contains(c.Created, name) {
		c.Created = append(c.Created, name)
	}
}

// Delete removes a configuration with all that it holds.
func (c *Contents) Delete(name string) {
	for property := range c.Configurations[name] {
		c.Put(name, property, Entry{})
	}
	delete(c.Hidden, name)
	c.Created = slices.DeleteFunc(c.Created, func(created string) bool { return created == name })
}

// Rename moves all that a configuration holds to another name.
func (c *Contents) Rename(name, newName string) {
	c.Create(newName)
	for property := range c.Configurations[name] {
		c.Put(newName, property, c.entry(name, property))
	}
	c.Delete(name)
}
