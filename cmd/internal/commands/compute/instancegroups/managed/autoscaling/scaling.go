package autoscaling

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
)

// The flags that set-autoscaling and update-autoscaling share.
var (
	modeFlag = cli.Value("mode", "MODE", "Whether the autoscaler acts: on, off or only-scale-out",
		cli.OneOf(compute.ScalingOn, compute.ScalingOff, compute.ScalingOnlyOut, compute.ScalingOnlyUp))
	minFlag           = cli.Value("min-num-replicas", "N", "Fewest instances to keep", wholeFrom(0))
	coolDownFlag      = cli.Duration("cool-down-period", "How long a new instance takes to start, during which its load is not counted")
	stabilizationFlag = cli.Duration("stabilization-period", "How long the load must stay low before the group shrinks")
	cpuFlag           = cli.Value("target-cpu-utilization", "FRACTION", "Average CPU use to aim for, up to 1", numberWithin(0, 1))
	predictionFlag    = cli.Value("cpu-utilization-predictive-method", "METHOD", "optimize-availability grows the group ahead of a forecast load; none does not",
		cli.OneOf(compute.PredictNothing, compute.PredictForAvailability))
	scaleInFlag = cli.Value("scale-in-control", "KEY=N,...",
		"Most instances to lose at a time: max-scaled-in-replicas or max-scaled-in-replicas-percent, and time-window in seconds", parseScaleIn)

	scalingFlags = cli.Flags{minFlag, modeFlag, cpuFlag, predictionFlag, coolDownFlag, stabilizationFlag}
)

// maxFlag makes --max-num-replicas, which one command requires and the other does not.
func maxFlag() *cli.Typed[int64] {
	return cli.Value("max-num-replicas", "N", "Most instances to run", wholeFrom(0))
}

func scaling(c *cli.Call, maxSize *cli.Typed[int64]) (compute.Scaling, error) {
	s := compute.Scaling{
		Mode: modeFlag.Get(c), MinSize: given(c, minFlag), MaxSize: given(c, maxSize),
		CoolDown: given(c, coolDownFlag), Stabilization: given(c, stabilizationFlag),
		CPUTarget: given(c, cpuFlag), CPUPrediction: predictionFlag.Get(c), ScaleIn: given(c, scaleInFlag),
	}
	if s.MinSize != nil && s.MaxSize != nil && *s.MinSize > *s.MaxSize {
		return s, fmt.Errorf("--min-num-replicas=%d is more than --max-num-replicas=%d", *s.MinSize, *s.MaxSize)
	}
	return s, nil
}

// given is a flag's value, or nil, so that 0 differs from leaving the flag out.
func given[T any](c *cli.Call, flag *cli.Typed[T]) *T {
	if value, ok := flag.Lookup(c); ok {
		return &value
	}
	return nil
}

func parseScaleIn(text string) (scaleIn compute.ScaleIn, err error) {
	const fixedKey, percentKey, windowKey = "max-scaled-in-replicas", "max-scaled-in-replicas-percent", "time-window"
	values, err := parseKeys(text, fixedKey, percentKey, windowKey)
	if err != nil {
		return scaleIn, err
	}
	if window, ok := values[windowKey]; ok {
		seconds, err := wholeFrom(0)(window)
		if err != nil {
			return scaleIn, fmt.Errorf("%s: %w", windowKey, err)
		}
		scaleIn.WindowSec = &seconds
	}
	if scaleIn.IsPercent = values[percentKey] != ""; scaleIn.IsPercent == (values[fixedKey] != "") {
		return scaleIn, cli.Rejected(errors.New("give exactly one of " + fixedKey + " and " + percentKey))
	}
	scaleIn.Most, err = wholeFrom(0)(values[fixedKey] + values[percentKey])
	return scaleIn, cli.Rejected(err)
}

// parseKeys reads KEY=VALUE,... where only some keys have a meaning.
func parseKeys(text string, known ...string) (map[string]string, error) {
	pairs, err := cli.ListOf(cli.ParsePair)(text)
	values := map[string]string{}
	for _, pair := range pairs {
		key := strings.TrimSpace(pair.Key)
		if !slices.Contains(known, key) {
			return nil, fmt.Errorf("%q is not one of the keys %s", key, strings.Join(known, ", "))
		}
		values[key] = strings.TrimSpace(pair.Value)
	}
	return values, err
}

func wholeFrom(least int) func(string) (int64, error) {
	return func(text string) (int64, error) {
		number, err := cli.IntFrom(least)(text)
		return int64(number), err
	}
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%q is not a number such as 0.75", text)
	}
	return number, nil
}

func numberWithin(least, most float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		number, err := parseNumber(text)
		switch {
		case number < least:
			return 0, fmt.Errorf("%v is less than %v", number, least)
		case number > most:
			return 0, fmt.Errorf("%v is more than %v; 75%% is written 0.75", number, most)
		}
		return number, err
	}
}
