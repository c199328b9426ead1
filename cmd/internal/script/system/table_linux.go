package system

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

func processTable() (table []entry) {
	dirs, _ := os.ReadDir("/proc")
	if self, _ := os.Readlink("/proc/self"); self != strconv.Itoa(os.Getpid()) {
		return nil // it describes another namespace, whose numbers mean other processes here
	}
	for _, dir := range dirs {
		id, err := strconv.Atoi(dir.Name())
		if err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + dir.Name() + "/stat")
		afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
		each, state := entry{id: id}, ""
		if _, err := fmt.Sscan(string(afterName), &state, &each.parent, &each.group); err == nil && state != "Z" {
			table = append(table, each)
		}
	}
	return table
}
