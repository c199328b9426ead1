package opstest

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

//go:embed worlds
var worlds embed.FS

// Worlds names every world.
func Worlds() (names []string) {
	files, _ := worlds.ReadDir("worlds")
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	return names
}

func (s *Server) loadWorld(name string) error {
	world, err := worlds.ReadFile("worlds/" + name + ".yaml")
	if err != nil {
		return err
	}
	return s.Load(world)
}

// Load adds a world: a YAML map from paths to resources. Keys that are no path can hold anchors.
// Scopes are listed in the order in which they first appear.
func (s *Server) Load(world []byte) error {
	var document yaml.Node
	if err := yaml.Unmarshal(world, &document); err != nil || len(document.Content) == 0 {
		return err
	}
	for entry := range slices.Chunk(document.Content[0].Content, 2) {
		put := s.Put
		if strings.HasPrefix(entry[0].Value, "gs://") {
			put = s.PutStorage
		} else if !strings.Contains(entry[0].Value, "/") {
			continue
		}
		object := Object{}
		if err := entry[1].Decode(&object); err != nil {
			return err
		}
		put(entry[0].Value, object)
	}
	return nil
}

// State is every resource's JSON by path. Operations are left out: they record how, not what.
type State map[string]string

// State is a copy of the present state.
func (s *Server) State() State {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.settle()
	state := State(maps.Clone(s.store.resources))
	maps.DeleteFunc(state, func(at, _ string) bool { return strings.Contains(at, "/operations/") })
	s.storage.addTo(state)
	return state
}

// Since describes each change from an earlier state, one top-level field to a line.
func (now State) Since(before State) (changes []string) {
	for at := range before {
		if _, kept := now[at]; !kept {
			changes = append(changes, at+" deleted")
		}
	}
	for at, raw := range now {
		if raw == before[at] {
			continue
		}
		was, _ := decode(before[at])
		is, _ := decode(raw)
		for key := range was {
			if _, kept := is[key]; !kept {
				changes = append(changes, fmt.Sprintf("%s %s removed", at, key))
			}
		}
		for key, value := range is {
			if encode(value) != encode(was[key]) {
				changes = append(changes, fmt.Sprintf("%s %s = %s", at, key, encode(value)))
			}
		}
	}
	slices.Sort(changes)
	return changes
}
