package config

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"github.com/gcops/gcops/ops/host"
)

const storeVersion = 1

// Contents is what `config set` and `auth` have stored. docs/credentials.md describes the format.
type Contents struct {
	Version        int                        `json:"version"`
	Configurations Named                      `json:"configurations"`
	Replaced       Named                      `json:"replaced"`          // what Terraform's variables said when a value was stored
	Hidden         Named                      `json:"hidden"`            // values in gcloud's files that were unset
	Accounts       map[string]json.RawMessage `json:"accounts"`          // credential files by account
	Origins        map[string]Origin          `json:"origins,omitempty"` // by CONFIGURATION/SECTION/PROPERTY
	Created        []string                   `json:"created,omitempty"` // configurations that exist even while they are empty
	Script         string                     `json:"script,omitempty"`  // set only in a script's View
}

// Named holds values by the name of their configuration.
type Named map[string]Values

// Put sets a value, or with "" removes it.
func (n Named) Put(name string, property Property, value string) {
	if n[name] == nil {
		n[name] = Values{}
	}
	if n[name][property] = value; value == "" {
		delete(n[name], property)
	}
	if len(n[name]) == 0 {
		delete(n, name)
	}
}

func newContents() Contents {
	return Contents{
		Version: storeVersion, Configurations: Named{}, Replaced: Named{}, Hidden: Named{},
		Accounts: map[string]json.RawMessage{}, Origins: map[string]Origin{},
	}
}

// Store is gcops's own private file. One file makes every update atomic.
type Store struct {
	Path string // empty when there is no home
}

func storeOf(env host.Env) Store {
	var dir string
	switch {
	case env.Get("CLOUDSDK_CONFIG") != "":
		dir = gcloudDir(env)
	case runtime.GOOS == "windows":
		dir = env.Get("APPDATA")
	default:
		dir = cmp.Or(env.Get("XDG_CONFIG_HOME"), under(env.Home(), ".config"))
	}
	return Store{under(dir, "gcops", "store.json")}
}

// Read needs no lock, because writers replace the file in one step.
func (s Store) Read() (Contents, error) {
	text, found, err := readIfThere(s.Path, 64*host.MiB)
	if found == nil || err != nil {
		return newContents(), err
	}
	contents, err := decode(text)
	if err != nil {
		err = fmt.Errorf("%s %w", s.Path, err)
	}
	return contents, err
}

func decode(text string) (Contents, error) {
	contents := newContents()
	err := json.Unmarshal([]byte(text), &contents)
	if contents.Version > storeVersion {
		return contents, fmt.Errorf("has format %d, from a newer gcops; upgrade this one", contents.Version)
	}
	if err != nil || contents.Configurations == nil || contents.Replaced == nil || contents.Hidden == nil || contents.Accounts == nil || contents.Origins == nil {
		return contents, errors.New("is damaged; mend or remove it")
	}
	return contents, nil
}

var errNoPlace = errors.New("there is no writable directory to store settings in; set HOME or CLOUDSDK_CONFIG")

// Update edits the store under a lock that the system releases if the process dies.
func (s Store) Update(ctx context.Context, edit func(*Contents)) error {
	if s.Path == "" {
		return errNoPlace
	}
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o700); err != nil {
		return fmt.Errorf("%w: %w", errNoPlace, err)
	}
	lock := flock.New(s.Path + ".lock")
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); ctx.Err() != nil {
		return errors.Join(fmt.Errorf("waiting for %s: %w", lock.Path(), context.Cause(ctx)), lock.Close())
	} else if err != nil {
		return fmt.Errorf("%w: %w", errNoPlace, err)
	}
	defer lock.Close()
	contents, err := s.Read()
	if err != nil {
		return err
	}
	edit(&contents)
	encoded, err := json.MarshalIndent(contents, "", "  ")
	if err != nil {
		return err
	}
	return host.WritePrivate(s.Path, append(encoded, '\n'))
}
