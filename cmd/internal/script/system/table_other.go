//go:build !linux && !darwin && !windows

package system

func processTable() []entry { return nil }
