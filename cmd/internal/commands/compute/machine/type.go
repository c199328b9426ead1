package machine

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/commands/compute/fields"
	"github.com/gcops/gcops/ops/resource"
)

var (
	machineType = fields.Other{Collection: "machineTypes", Scope: resource.Zonal}

	typeFlag     = machineType.Flag("machine-type", "Its machine type, such as e2-medium")
	cpusFlag     = cli.Int("custom-cpu", 1, "The processors of a custom type")
	memoryFlag   = cli.Value("custom-memory", "SIZE", "The memory of a custom type", fields.Megabytes)
	extendedFlag = cli.Bool("custom-extensions", "Allow a custom type more memory than usual")
	seriesFlag   = cli.Name("custom-vm-type", "SERIES", "The series of a custom type, such as n2")
	customFlags  = cli.Flags{cpusFlag, memoryFlag, extendedFlag, seriesFlag}
)

// TypeFlags pick a machine type.
var TypeFlags = cli.Flags{typeFlag, customFlags}

// CheckType finds the mistakes in TypeFlags.
func CheckType(c *cli.Call) error {
	switch {
	case !customFlags.Given(c):
		return nil
	case !cpusFlag.Given(c) || !memoryFlag.Given(c):
		return cli.Usagef("a custom machine type needs both --custom-cpu and --custom-memory")
	case typeFlag.Given(c):
		return errors.New("give --machine-type or a custom type, not both")
	default:
		return nil
	}
}

// Type is the value of machineType.
func Type(c *cli.Call, p Place) (resource.Resource, error) {
	if !customFlags.Given(c) {
		return p.local(c, machineType, cmp.Or(typeFlag.Get(c), "n1-standard-1"))
	}
	name := strings.TrimPrefix(fmt.Sprintf("%s-custom-%d-%d", seriesFlag.Get(c), cpusFlag.Get(c), memoryFlag.Get(c)), "-")
	if extendedFlag.Get(c) {
		name += "-ext"
	}
	return p.local(c, machineType, name)
}
