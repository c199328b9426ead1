package compute_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/gcops/gcops/ops"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/opstest"
	"github.com/gcops/gcops/ops/resource"
)

func TestParallelMetricsAllArrive(t *testing.T) {
	t.Parallel()
	const runs = 4
	fake := opstest.NewWith(t, opstest.Options{Worlds: []string{"autoscaling"}, Latency: 50 * time.Millisecond})
	vars, err := fake.SignedInEnv(t.TempDir(), false)
	if err != nil {
		t.Fatal(err)
	}
	session, err := ops.Open(ops.Options{Env: host.Env{Vars: vars}})
	if err != nil {
		t.Fatal(err)
	}
	group := resource.Ref{Project: opstest.Project, Location: resource.Zone("us-west1-a"), Name: "plain"}
	var all sync.WaitGroup
	for i := range runs {
		all.Go(func() {
			metric := &compute.Metric{Name: fmt.Sprint("custom.googleapis.com/m", i), Target: new(0.5), TargetType: compute.Gauge}
			settings := compute.Autoscaling{Scaling: compute.Scaling{MaxSize: new(int64(5))}, Metrics: compute.MetricsChange{Put: metric}}
			if _, err := session.Compute.SetAutoscaling(t.Context(), group, settings); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	found, err := session.Compute.FindAutoscaler(t.Context(), group)
	if err != nil || found.Get("autoscalingPolicy.customMetricUtilizations.#").Int() != runs {
		t.Errorf("%v: %s", err, found)
	}
}
