package autoscaling

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/compute"
)

var (
	metricsFlag = cli.Value("custom-metric-utilization", "KEY=VALUE,...",
		"Replace the custom metrics: metric, utilization-target and utilization-target-type. Repeat it for several", parseMetric).
		Merging(cli.Joined)
	removeMetricFlag = cli.Name("remove-stackdriver-metric", "METRIC", "Stop going by this metric")
	putMetricFlag    = cli.Name("update-stackdriver-metric", "METRIC", "Add or replace this metric, and keep the others")
	metricFilterFlag = cli.String("stackdriver-metric-filter", "FILTER", "Which of the metric's time series count")
	metricTargetFlag = cli.Value("stackdriver-metric-utilization-target", "NUMBER", "Value of the metric to aim for", parseNumber)
	metricTypeFlag   = cli.Value("stackdriver-metric-utilization-target-type", "TYPE",
		"How the target is expressed: gauge, delta-per-second or delta-per-minute", parseTargetType)
	perInstanceFlag = cli.Value("stackdriver-metric-single-instance-assignment", "NUMBER", "How much of the metric one instance handles", parseNumber)

	metricFields = cli.Flags{metricFilterFlag, metricTargetFlag, metricTypeFlag, perInstanceFlag}
	metricFlags  = cli.Flags{metricsFlag, removeMetricFlag, putMetricFlag, metricFields}
)

func metricsChange(c *cli.Call) (compute.MetricsChange, error) {
	change := compute.MetricsChange{Replace: metricsFlag.Get(c), Remove: removeMetricFlag.Get(c)}
	put := compute.Metric{
		Name: putMetricFlag.Get(c), Filter: given(c, metricFilterFlag),
		Target: given(c, metricTargetFlag), TargetType: metricTypeFlag.Get(c), PerInstance: given(c, perInstanceFlag),
	}
	removed := func(metric compute.Metric) bool { return change.Remove != "" && metric.Name == change.Remove }
	switch {
	case removed(put) || slices.ContainsFunc(change.Replace, removed):
		return change, fmt.Errorf("%s cannot be both set and removed", change.Remove)
	case put.Name == "" && metricFields.Given(c):
		return change, errors.New("the --stackdriver-metric flags describe one metric; name it with --update-stackdriver-metric")
	case put.Name == "":
		return change, nil
	case len(change.Replace) > 0:
		return change, errors.New("give only one of --custom-metric-utilization and --update-stackdriver-metric")
	case (put.Target == nil) == (put.PerInstance == nil), (put.Target == nil) != (put.TargetType == ""):
		return change, errors.New("--update-stackdriver-metric takes either --stackdriver-metric-single-instance-assignment, " +
			"or --stackdriver-metric-utilization-target with --stackdriver-metric-utilization-target-type")
	}
	if strings.Contains(metricFilterFlag.Get(c), "'") {
		c.Warn(`a metric filter quotes text with ", and takes ' as an ordinary character`)
	}
	change.Put = &put
	return change, nil
}

func parseMetric(text string) ([]compute.Metric, error) {
	keys := []string{"metric", "utilization-target", "utilization-target-type"}
	values, err := parseKeys(text, keys...)
	if err != nil {
		return nil, err
	}
	for _, key := range keys {
		if values[key] == "" {
			return nil, cli.Rejected(fmt.Errorf("%s is missing from %q", key, text))
		}
	}
	goal, err := parseNumber(values["utilization-target"])
	if err != nil {
		return nil, err
	}
	kind, err := parseTargetType(values["utilization-target-type"])
	if goal < 0 {
		err = fmt.Errorf("the utilization-target %v is less than 0", goal)
	}
	return []compute.Metric{{Name: values["metric"], Target: &goal, TargetType: kind}}, cli.Rejected(err)
}

func parseTargetType(text string) (compute.TargetType, error) {
	return cli.OneOf(compute.Gauge, compute.DeltaPerSecond, compute.DeltaPerMinute)(text)
}
