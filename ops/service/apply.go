package service

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/operation"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// Send makes a change whose method answers with the result itself. That is "" where the plan had nothing to write.
func (c *Client) Send(ctx context.Context, change Change) (resource.Resource, error) {
	return c.persist(ctx, change, func(answer resource.Resource, _ bool) (resource.Resource, error) { return answer, nil })
}

// Start makes a change whose method answers with an operation, and returns that without waiting.
func (c *Client) Start(ctx context.Context, change Change) (resource.Resource, error) {
	return c.persist(ctx, change, c.started)
}

// Apply is Start followed by the wait. It returns the finished operation.
func (c *Client) Apply(ctx context.Context, change Change) (resource.Resource, error) {
	return c.persist(ctx, change, func(answer resource.Resource, inferred bool) (resource.Resource, error) {
		started, err := c.started(answer, inferred)
		if err != nil {
			return "", err
		}
		return c.Waiter().Wait(ctx, started)
	})
}

// started makes sure of an operation, and fails if that has failed already.
func (c *Client) started(answer resource.Resource, inferred bool) (resource.Resource, error) {
	dialect := c.Waiter().Dialect
	switch isOperation := dialect.Locate(answer) != "" || dialect.Ended(answer); {
	case isOperation && dialect.Failure(answer) != nil:
		return "", dialect.Failure(answer)
	case isOperation, answer == rest.Planned:
		return answer, nil
	case inferred:
		return operation.Inferred(answer), nil
	default:
		return "", errors.New("the server's answer is not an operation, so nothing is known to have started")
	}
}

// obstacle is why an attempt at a change is worth another.
type obstacle string

const (
	none     obstacle = ""
	busy     obstacle = "the resource is busy"
	notReady obstacle = "the resource is not ready"
	conflict obstacle = "someone else changed it meanwhile"
	lost     obstacle = "no clear answer came"
)

// Others can change a resource and change it back, so one conflict over an unchanged etag proves nothing.
const mostUnexplained = 3

// persist tries a change until it is made, or until what stands in its way is known to stay.
func (c *Client) persist(ctx context.Context, change Change, conclude func(answer resource.Resource, inferred bool) (resource.Resource, error)) (resource.Resource, error) {
	var (
		pacer       = c.API.Policy.Pacer(1800 * time.Millisecond)
		giveUp      = time.Now().Add(c.API.Policy.Patience())
		news, stale string
		unexplained int
		doubted     bool // an earlier attempt may have been made, and nothing could look
	)
	for {
		request, err := change.Plan(ctx)
		if errors.Is(err, ErrUnchanged) {
			return conclude("", true)
		}
		if err != nil {
			return "", err
		}
		request.Outwaited = c.Service.Busy
		answer, err := c.API.Do(ctx, request)
		if err == nil {
			answer, err = conclude(answer, false)
		}
		met, refusal := c.obstacleIn(err, change)
		if met == conflict {
			if bodyOf(request) == stale {
				unexplained++
			}
			stale = bodyOf(request)
		}
		if met == none || ctx.Err() != nil || unexplained == mostUnexplained || met != busy && time.Now().After(giveUp) {
			if failure, refused := errors.AsType[*rest.Error](err); refused && doubted {
				failure.Uncertain = true
			}
			return answer, err
		}
		doubted = doubted || met == lost && change.Landed == nil
		if latest := met.describe(refusal); latest != news || met != busy {
			news = latest
			c.API.Progress.Report(progress.Retrying, strings.Join(request.Path, "/"), news)
		}
		stopped := pacer.Pause(ctx)
		if stopped == nil && met == busy && change.Outwait != nil {
			stopped = change.Outwait(ctx, refusal)
		}
		if stopped == nil && refusal != nil && refusal.Uncertain && change.Landed != nil {
			if answer, stopped = change.Landed(ctx); stopped != nil {
				stopped = fmt.Errorf("looking for the change: %w", stopped)
			} else if answer != "" {
				return conclude(answer, true)
			}
		}
		if stopped != nil {
			return "", errors.Join(err, stopped)
		}
		if met == busy {
			giveUp = time.Now().Add(c.API.Policy.Patience())
		}
	}
}

// obstacleIn also returns the answer to the change itself, if that is what failed.
func (c *Client) obstacleIn(err error, change Change) (obstacle, *rest.Error) {
	_, unfinished := errors.AsType[*operation.Unfinished](err)
	refusal, refused := errors.AsType[*rest.Error](err)
	switch {
	case unfinished:
	case operation.FailedWith(err, "RESOURCE_NOT_READY"):
		return notReady, nil
	case operation.FailedWith(err, "CONDITION_NOT_MET", operation.Aborted) && change.Guarded:
		return conflict, nil
	case !refused:
	case c.Service.Busy != nil && c.Service.Busy(refusal):
		return busy, refusal
	case isConflict(refusal) && (change.Guarded || refusal.HasReason("ABORTED", "aborted")):
		return conflict, refusal
	case refusal.Uncertain && (change.Guarded || change.Landed != nil):
		return lost, refusal
	}
	return none, nil
}

func isConflict(refusal *rest.Error) bool {
	words := strings.ToLower(refusal.Message)
	return refusal.Status == http.StatusPreconditionFailed || refusal.HasReason("ABORTED", "aborted") ||
		refusal.Status/100 == 4 && (strings.Contains(words, "fingerprint mismatch") || strings.Contains(words, "etag"))
}

func (o obstacle) describe(refusal *rest.Error) string {
	if o == busy {
		return string(o) + ": " + refusal.Message
	}
	return string(o)
}

func bodyOf(request rest.Request) string {
	if request.Body == nil {
		return ""
	}
	body, _ := request.Body.MarshalJSON()
	return string(body)
}
