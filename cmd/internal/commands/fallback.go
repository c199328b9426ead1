package commands

import (
	"slices"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/fallback"
	"github.com/gcops/gcops/ops/host"
)

// isForGcloud tells a gcloud line that gcops lacks. Only a refusal that the words alone give counts:
// a later one may come after a change, which gcloud would make again.
func isForGcloud(args []string) bool {
	own := []string{"api", "check", "completion", external.Name, "gsutil", "terraform"}
	words, err := expandArgv(args[1:])
	return err == nil && len(words) > 0 && !slices.Contains(own, words[0]) && len(asGcops(args[:1])) == 0 && cli.IsUnsupported(Check(args))
}

// checkIn is Check for a script, in which a line that goes to the fallback is no reason to stop.
func checkIn(env host.Env) func([]string) error {
	return func(args []string) error {
		if fallback.IsSet(env) && isForGcloud(args) {
			return nil
		}
		return Check(args)
	}
}
