package kubeconfig

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// FirstEntry reads the name and cluster of the first context in a kubeconfig that a server made. Its user is left
// out, so that no server chooses a program for kubectl to run.
func FirstEntry(text []byte) (Entry, error) {
	var config struct {
		Contexts []struct {
			Name    string
			Context struct{ Cluster string }
		}
		Clusters []struct {
			Name    string
			Cluster struct {
				Server    string
				Authority string `yaml:"certificate-authority-data"`
			}
		}
	}
	if err := yaml.Unmarshal(text, &config); err != nil || len(config.Contexts) == 0 {
		return Entry{}, errors.New("it holds no context")
	}
	first := config.Contexts[0]
	for _, each := range config.Clusters {
		if first.Name != "" && each.Name == first.Context.Cluster && strings.HasPrefix(each.Cluster.Server, "https://") {
			return Entry{Name: first.Name, Server: each.Cluster.Server, Authority: each.Cluster.Authority}, nil
		}
	}
	return Entry{}, errors.New("its context leads to no HTTPS server")
}
