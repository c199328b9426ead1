package config

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
)

// ValueOf is what `config get` prints for a property.
func ValueOf(c *cli.Call, property config.Property) (string, error) { return valueOf(c, property) }
