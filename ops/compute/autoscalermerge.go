package compute

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	api "google.golang.org/api/compute/v1"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// mergeMetrics is putAutoscaler for a change to one metric among several. An autoscaler has no fingerprint, so a run
// that read it before this one's write undoes that with its own. The change is read back once such a run has had its
// time, and made again if it is gone.
func (c *Client) mergeMetrics(ctx context.Context, manager resource.Ref, settings Autoscaling) (resource.Ref, error) {
	const mostAttempts = 12
	for attempt := 1; ; attempt++ {
		start := time.Now()
		ref, written, err := c.putAutoscaler(ctx, manager, settings)
		if err != nil {
			return ref, err
		}
		// Another run takes about as long as this one did. The jitter keeps two from undoing each other in step.
		settling := max(time.Second, 2*time.Since(start))
		if err := rest.Sleep(ctx, settling+rand.N(settling/2)); err != nil {
			return ref, fmt.Errorf("%s was changed, but not read back: %w", ref, err)
		}
		_, now, err := c.autoscalerOf(ctx, manager)
		switch {
		case err != nil:
			return ref, fmt.Errorf("%s was changed, but not read back: %w", ref, err)
		case settings.Metrics.survives(written.CustomMetricUtilizations, now.CustomMetricUtilizations):
			return ref, nil
		case attempt == mostAttempts:
			return ref, fmt.Errorf("%s: something else undid the change %d times; stop that, and try again", ref, attempt)
		}
		c.API.Progress.Report(progress.Retrying, ref.String(), "someone else undid the change")
	}
}

type metricBody = api.AutoscalingPolicyCustomMetricUtilization

// survives tells whether the change that gave the written metrics is in the present ones.
func (m MetricsChange) survives(written, present []*metricBody) bool {
	named := func(metrics []*metricBody) int {
		return len(slices.DeleteFunc(slices.Clone(metrics), func(metric *metricBody) bool { return metric.Metric != m.Remove }))
	}
	return named(present) <= named(written) && (m.Put == nil || slices.ContainsFunc(present, m.Put.isIn))
}

// isIn compares only what was given, since the server fills in the rest.
func (m *Metric) isIn(body *metricBody) bool {
	return body.Metric == m.Name && (m.Filter == nil || *m.Filter == "" || *m.Filter == body.Filter) &&
		(m.Target == nil || *m.Target == body.UtilizationTarget) && (m.PerInstance == nil || *m.PerInstance == body.SingleInstanceAssignment) &&
		(m.TargetType == "" || string(m.TargetType) == body.UtilizationTargetType)
}
