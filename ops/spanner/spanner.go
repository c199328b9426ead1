// Package spanner changes a Spanner database's schema, and runs single statements in it.
package spanner

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Service is Spanner.
var Service = &service.Service{Name: "spanner", Path: "v1"}

// Database is one database, with a client of Service.
type Database struct {
	*service.Client
	Name resource.Name
}

// UpdateSchema names its own operation, so that the server runs it once and a lost answer can be looked up.
func (d Database) UpdateSchema(statements []string, protoDescriptors []byte) service.Change {
	id := "gcops_" + strings.ReplaceAll(uuid.NewString(), "-", "")
	body := resource.Empty.With("statements", resource.Strings(statements...)).WithText("operationId", id)
	if len(protoDescriptors) > 0 {
		body = body.WithBytes("protoDescriptors", protoDescriptors)
	}
	change := service.Once(d.Write(http.MethodPatch, d.Name.Child("ddl"), body))
	change.Landed = func(ctx context.Context) (resource.Resource, error) {
		started, err := d.Get(ctx, d.Name.Child("operations", id))
		if rest.IsStatus(err, http.StatusNotFound) {
			return "", nil
		}
		return started, err
	}
	return change
}

// Statement is one query or change.
type Statement struct {
	Request     resource.Resource // an ExecuteSqlRequest without its transaction
	Role        string            // the database role, if any
	ReadAt      string            // for a query, the time to read at in place of now
	Partitioned bool              // for a change, in many transactions that are not atomic together
	Timeout     time.Duration     // how long the server may take to answer
}

// Execute runs a statement, commits it if it writes, and returns its ResultSet.
func (d Database) Execute(ctx context.Context, s Statement) (resource.Resource, error) {
	wanted := resource.Empty.With("session.multiplexed", "true")
	if s.Role != "" {
		wanted = wanted.WithText("session.creatorRole", s.Role)
	}
	opening := d.Write(http.MethodPost, d.Name.Child("sessions"), wanted)
	opening.Effect = rest.Reads // such a session costs nothing, and cannot be deleted
	opened, err := d.API.Do(ctx, opening)
	if err != nil {
		return "", err
	}
	in := session{d.Client, resource.Name(opened.Text("name")), s}
	switch {
	case s.Partitioned:
		return in.partitioned(ctx)
	case Writes(s.Request.Text("sql")):
		return in.write(ctx)
	case s.ReadAt != "":
		return in.execute(ctx, rest.Reads, resource.Empty.WithText("singleUse.readOnly.readTimestamp", s.ReadAt))
	default:
		return in.execute(ctx, rest.Reads, `{"singleUse":{"readOnly":{"strong":true}}}`)
	}
}

type session struct {
	client    *service.Client
	name      resource.Name
	statement Statement
}

func (s session) call(ctx context.Context, verb string, effect rest.Effect, body resource.Resource) (resource.Resource, error) {
	request := s.client.Post(s.name, verb, body)
	request.Effect, request.Blocks = effect, s.statement.Timeout
	return s.client.API.Do(ctx, request)
}

func (s session) execute(ctx context.Context, effect rest.Effect, transaction resource.Resource) (resource.Resource, error) {
	return s.call(ctx, "executeSql", effect, s.statement.Request.With("transaction", transaction))
}

// partitioned takes effect as it runs, so it is never repeated.
func (s session) partitioned(ctx context.Context) (resource.Resource, error) {
	begun, err := s.call(ctx, "beginTransaction", rest.ChangesRepeatably, `{"options":{"partitionedDml":{}}}`)
	if err != nil {
		return "", err
	}
	return s.execute(ctx, rest.ChangesOnce, resource.Empty.WithText("id", begun.Text("id")))
}

// write starts again when the server aborts the transaction, unless a commit may have got through.
func (s session) write(ctx context.Context) (resource.Resource, error) {
	api := s.client.API
	pacer, giveUp := api.Policy.Pacer(2*time.Second), time.Now().Add(api.Policy.Patience())
	for {
		// Nothing is changed before the commit, so the statement can be repeated in a new transaction.
		result, err := s.execute(ctx, rest.ChangesRepeatably, `{"begin":{"readWrite":{}}}`)
		failure, refused := errors.AsType[*rest.Error](err)
		if refused {
			failure.Uncertain = false
		} else if err == nil {
			err = s.commit(ctx, result)
			failure, refused = errors.AsType[*rest.Error](err)
		}
		if !refused || !failure.HasReason("ABORTED") || failure.Uncertain || time.Now().After(giveUp) {
			return result, err
		}
		api.Progress.Report(progress.Retrying, string(s.name.Parent()), "another transaction came first")
		if err := pacer.Pause(ctx); err != nil {
			return "", err
		}
	}
}

// commit is safe to repeat because it names its transaction. The server may answer with a newer token to bring.
func (s session) commit(ctx context.Context, result resource.Resource) error {
	const mostTokens = 4
	body := resource.Empty.WithText("transactionId", result.Text("metadata.transaction.id"))
	for range mostTokens {
		if token := result.Part("precommitToken"); token != "" {
			body = body.With("precommitToken", token)
		}
		var err error
		if result, err = s.call(ctx, "commit", rest.ChangesRepeatably, body); err != nil || result.Part("precommitToken") == "" {
			return err
		}
	}
	return errors.New("the server kept putting off the commit, so nothing was changed; run the command again")
}
