package gke

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Holds tells whether a cluster is as a change would leave it.
type Holds func(context.Context) (bool, error)

// OnCluster makes a change wait its turn on a cluster, which runs one operation at a time, and survive a lost answer.
// Operations do not say who started them, so it then lets the cluster come to rest and judges by its state.
func (c *Client) OnCluster(cluster resource.Name, change service.Change, holds Holds) service.Change {
	change.Outwait = func(ctx context.Context, refusal *rest.Error) error { return c.outwait(ctx, cluster, refusal) }
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		latest, err := c.settle(ctx, cluster)
		if err != nil || latest == "" || operation.GKE.Failure(latest) != nil {
			return "", err
		}
		if made, err := holds(ctx); !made {
			return "", err
		}
		return latest, nil
	}
	return change
}

// Shows makes a Holds from a test of the cluster.
func (c *Client) Shows(cluster resource.Name, test func(current resource.Resource) bool) Holds {
	return func(ctx context.Context) (bool, error) {
		current, err := c.Get(ctx, cluster)
		return err == nil && test(current), err
	}
}

// isBusy goes by the wording too, because GKE also says failedPrecondition for what no wait cures.
func isBusy(refusal *rest.Error) bool {
	words := regexp.MustCompile(`(?i)incompatible operation|try again once it is done|\bis (currently )?being (created|deleted|updated|upgraded|repaired)`)
	return refusal.Status == http.StatusBadRequest && (refusal.HasReason("CLUSTER_ALREADY_HAS_OPERATION") || words.MatchString(refusal.Message))
}

// outwait follows the operation that a busy answer names, if it names one that can be read.
func (c *Client) outwait(ctx context.Context, cluster resource.Name, refusal *rest.Error) error {
	id := regexp.MustCompile(`\boperation-[-0-9a-z]*[0-9a-z]`).FindString(refusal.Message)
	if id == "" {
		return nil
	}
	_, err := c.outlast(ctx, cluster, id)
	if rest.IsStatus(err, http.StatusNotFound) || rest.IsStatus(err, http.StatusForbidden) {
		return nil
	}
	return err
}

// outlast waits for somebody's operation. How that ends is no concern here.
func (c *Client) outlast(ctx context.Context, cluster resource.Name, id string) (resource.Resource, error) {
	ended, err := c.Waiter().WaitFor(ctx, cluster.Parent().Child("operations", id))
	if ended != "" {
		return ended, nil
	}
	return "", err
}

// settle waits for whatever runs on a cluster. It returns the operation that started last, or "" if there is none.
func (c *Client) settle(ctx context.Context, cluster resource.Name) (latest resource.Resource, err error) {
	// Links name the project by its number, so only their end can be compared.
	target := fmt.Sprintf("/%s/clusters/%s/", cluster.In("locations"), cluster.ID())
	for each, err := range c.List(ctx, cluster.Parent().Child("operations")) {
		if err == nil && !strings.Contains(each.Text("targetLink")+"/", target) {
			continue
		}
		if err == nil && !operation.GKE.Ended(each) {
			each, err = c.outlast(ctx, cluster, each.Text("name"))
		}
		if err != nil {
			return "", err
		}
		if !each.Get("startTime").Time().Before(latest.Get("startTime").Time()) {
			latest = each
		}
	}
	return latest, nil
}
