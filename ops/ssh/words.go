package ssh

import (
	"runtime"
	"strings"
)

// routeOptions picks the options that say how to reach a host. Those such as -N or -L would keep a probe from ending.
func routeOptions(words []string) (kept []string) {
	const takingValues, routing = "BbcDEeFIiJLlmOoPpQRSWw", "FiJlop"
	for i := 0; i < len(words) && strings.HasPrefix(words[i], "-") && words[i] != "--"; i++ {
		at := strings.IndexAny(words[i], takingValues)
		if at < 0 {
			continue
		}
		letter, value := words[i][at:at+1], words[i][at+1:]
		if value == "" && i+1 < len(words) {
			i++
			value = words[i]
		}
		if strings.Contains(routing, letter) {
			kept = append(kept, "-"+letter, value)
		}
	}
	return kept
}

// proxyLine is a command as the value of ProxyCommand, which ssh expands and then hands to a shell.
func proxyLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word != "%p" {
			quoted[i] = Quote(strings.ReplaceAll(word, "%", "%%"))
		}
	}
	return strings.Join(quoted, " ")
}

// Quote makes text one word of a local command line.
func Quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+/.,:@"
	switch {
	case word != "" && strings.Trim(word, plain) == "":
		return word
	case runtime.GOOS == "windows":
		return `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
	default:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
}
