package config

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gcops/gcops/ops/host"
)

// Layer is a place where properties are set.
type Layer int

// The layers, strongest first: what the script says beats Terraform's environment,
// which beats what a person left on the machine.
const (
	Flags Layer = iota
	Variables
	Stored
	Provider
	Gcloud
	LayerCount
)

// Values are properties with their text.
type Values map[Property]string

// Setting is a property's value and where it came from. The zero value means unset.
type Setting struct {
	Value  string
	Source string
}

// Config is every layer, as one command sees them.
type Config struct {
	Env       host.Env
	Name      string // of the active configuration
	GcloudDir string // empty when there is no home
	Store     Store
	Stored    Contents

	flags   Values
	gcloud  Values
	written struct{ values, active time.Time } // when gcloud last wrote its files
	view    *View
	read    *sync.Map // the stored properties that the command has read
}

// Load reads the files of the named configuration, or of the active one when name is empty. The view may be nil.
func Load(env host.Env, name string, flags Values, view *View) (*Config, error) {
	c := &Config{Env: env, GcloudDir: gcloudDir(env), Store: storeOf(env), flags: Values{}, view: view, read: new(sync.Map)}
	if maps.Copy(c.flags, flags); name != "" {
		c.flags[ActiveConfiguration] = name
	}
	var err error
	if c.Stored, err = view.read(c.Store); err != nil {
		return nil, err
	}
	return c, c.loadActive()
}

func (c *Config) loadActive() error {
	active, written, err := c.gcloudFile("active_config")
	if err != nil {
		return err
	}
	active = strings.TrimSpace(active)
	c.gcloud, c.written.active = Values{ActiveConfiguration: active}, written
	if c.Name = cmp.Or(c.Get(ActiveConfiguration), defaultName); c.Name != NoConfiguration {
		if err := CheckName(c.Name); err != nil {
			return err
		}
	}
	c.gcloud, c.written.values, err = c.readGcloud(c.Name)
	c.gcloud[ActiveConfiguration] = active
	return err
}

// Unwatched is the same configuration, for a look that does not count towards Steering.
func (c *Config) Unwatched() *Config {
	other := *c
	other.read = new(sync.Map)
	return &other
}

// Preview is the configuration as it would be after an edit.
func (c *Config) Preview(edit func(*Contents)) (*Config, error) {
	other := c.Unwatched()
	other.Stored = c.Stored.clone()
	edit(&other.Stored)
	return other, other.loadActive()
}

// Lookup finds a property in the strongest layer that sets it.
// An empty value is unset, but an empty flag also hides the other layers.
func (c *Config) Lookup(property Property) Setting {
	if value, given := c.flags[property]; given && value == "" {
		return Setting{}
	}
	for layer := range LayerCount {
		if setting := c.In(layer, property); setting.Value != "" {
			return setting
		}
	}
	return Setting{}
}

// Get is a property's value, or "".
func (c *Config) Get(property Property) string { return c.Lookup(property).Value }

// Bool reads a property in gcloud's spellings of true and false.
func (c *Config) Bool(property Property, otherwise bool) (bool, error) {
	return c.Lookup(property).bool(otherwise)
}

func (s Setting) bool(otherwise bool) (bool, error) {
	switch value := strings.ToLower(s.Value); {
	case value == "", value == "none":
		return otherwise, nil
	case slices.Contains([]string{"1", "true", "on", "yes", "y"}, value):
		return true, nil
	case slices.Contains([]string{"0", "false", "off", "no", "n"}, value):
		return false, nil
	default:
		return false, fmt.Errorf("%s is %q; make it true or false", s.Source, s.Value)
	}
}

// In looks at one layer only.
func (c *Config) In(layer Layer, property Property) Setting {
	switch layer {
	case Flags:
		return Setting{c.flags[property], property.flag()}
	case Variables:
		return Setting{c.Env.Get(property.Variable()), property.Variable()}
	case Stored:
		c.read.Store(property, true)
		return Setting{c.Stored.Configurations[c.scope(property)][property], string(property) + " in gcops's configuration"}
	case Provider:
		if property.isEndpoint() {
			return c.providerEndpoint(property)
		}
		if property == QuotaProject && !strings.EqualFold(c.Env.Get("USER_PROJECT_OVERRIDE"), "true") {
			return Setting{}
		}
		name, value := c.Env.First(property.providerVariables()...)
		return Setting{value, name}
	default:
		if c.gcloud[property] == c.Stored.Hidden[c.Name][property] {
			return Setting{}
		}
		return Setting{c.gcloud[property], string(property) + " in gcloud's configuration"}
	}
}

// Update edits the store. An ErrNotKept means that only the rest of the script will see the edit.
func (c *Config) Update(ctx context.Context, edit func(*Contents)) error {
	return c.view.update(ctx, c.Store, edit)
}

// Unset is the edit that takes a property out of the store. Since gcloud's files are never written,
// it also hides the value that they hold now.
func (c *Config) Unset(contents *Contents, property Property) {
	c.Put(contents, property, Entry{})
	contents.Hidden.Put(c.Name, property, c.gcloud[property])
}
