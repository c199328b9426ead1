package work

import (
	"fmt"
	"strconv"
)

// SpacedSize writes a number of bytes as gsutil does: 1.5 KiB.
func SpacedSize(bytes int64) string {
	number, power := scaled(bytes)
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2f", number), 64)
	return fmt.Sprintf("%g %s", rounded, []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}[power])
}

// tightSize writes a number of bytes as gcloud does: 1.50kiB.
func tightSize(bytes int64) string {
	if bytes == 0 {
		return "0B"
	}
	number, power := scaled(bytes)
	return fmt.Sprintf("%.2f%s", number, []string{"B", "kiB", "MiB", "GiB", "TiB", "PiB", "EiB"}[power])
}

func scaled(bytes int64) (number float64, power int) {
	for number = float64(bytes); number >= 1024; number /= 1024 {
		power++
	}
	return number, power
}
