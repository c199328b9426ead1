package ssh

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestAProbeKeepsOnlyTheRoute(t *testing.T) {
	for given, want := range map[string]string{
		"-fNL 80:host:80 -p2222 -vJ jump": "-p 2222 -J jump",
		"-o Port=2 -D 1080 ls -i":         "-o Port=2",
		"-N -- -p 1":                      "",
	} {
		if got := strings.Join(routeOptions(strings.Fields(given)), " "); got != want {
			t.Errorf("%s: kept %q, want %q", given, got, want)
		}
	}
}

func TestAProxysWordsStayText(t *testing.T) {
	words := []string{"/my tools/gcops", "it's", "$(reboot)", "a;b", "100%h", ""}
	expanded := strings.NewReplacer("%%", "%", "%h", "host").Replace(proxyLine(words))
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\n' `+expanded).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err != nil || !slices.Equal(got, words) {
		t.Errorf("the shell read %q; error: %v", got, err)
	}
}
