package module

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Platform is a system and a processor, as in linux_amd64.
type Platform string

// Host is the platform of the running gcops, and Runner that of most hosted runners.
const (
	Host            = Platform(runtime.GOOS + "_" + runtime.GOARCH)
	Runner Platform = "linux_amd64"
)

var platforms = []Platform{"darwin_amd64", "darwin_arm64", Runner, "linux_arm64", "windows_amd64", "windows_arm64"}

const binaryPrefix = "binary/gcops_"

// ParsePlatform also takes Go's spelling, linux/amd64.
func ParsePlatform(text string) (Platform, error) {
	platform := Platform(strings.ReplaceAll(strings.TrimSpace(text), "/", "_"))
	if !slices.Contains(platforms, platform) {
		return "", fmt.Errorf("no platform is named %s; join linux, darwin or windows to amd64 or arm64, as in linux_arm64", text)
	}
	return platform, nil
}

func (p Platform) suffix() string {
	if strings.HasPrefix(string(p), "windows") {
		return ".exe"
	}
	return ""
}

// Binary is the platform's file within the module.
func (p Platform) Binary() string { return binaryPrefix + string(p) + p.suffix() }

// PlatformsAt are those that the module in dir has a binary for.
func PlatformsAt(dir string) []Platform {
	return slices.DeleteFunc(slices.Clone(platforms), func(p Platform) bool { return !exists(filepath.Join(dir, p.Binary())) })
}
