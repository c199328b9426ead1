package storage

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/gcops/gcops/ops/iam"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

// Projection says whether an answer includes access control lists.
type Projection string

// The projections.
const (
	NoACL Projection = "noAcl"
	Full  Projection = "full"
)

// Bucket reads a bucket.
func (c *Client) Bucket(ctx context.Context, name string, projection Projection) (resource.Resource, error) {
	request := c.request(http.MethodGet, URL{Bucket: name}.path())
	request.Query.Set("projection", string(projection))
	return c.API.Do(ctx, request)
}

// Buckets lists the project's buckets whose names start with prefix.
func (c *Client) Buckets(ctx context.Context, project, prefix string, projection Projection) resource.Stream {
	request := c.request(http.MethodGet, "b")
	request.Query.Set("project", project)
	request.Query.Set("projection", string(projection))
	setText(request.Query, "prefix", prefix)
	return c.API.Items(ctx, "items", request)
}

// CreateBucket makes a bucket, with any settings beside its name. One that exists already is an error with status 409.
func (c *Client) CreateBucket(ctx context.Context, project, name string, settings resource.Resource) (resource.Resource, error) {
	request := c.request(http.MethodPost, "b")
	request.Query.Set("project", project)
	request.Body = cmp.Or(settings, resource.Empty).WithText("name", name)
	created, err := c.API.Do(ctx, request)
	if rest.IsStatus(err, http.StatusConflict) && mayHaveActed(err) {
		// The lost attempt made it, unless the name belongs to another project or its settings are not these.
		for bucket, listErr := range c.Buckets(ctx, project, name, NoACL) {
			if listErr == nil && bucket.Text("name") == name && strings.EqualFold(bucket.Text("location"), cmp.Or(settings.Text("location"), "US")) &&
				bucket.Holds(cmp.Or(settings, resource.Empty).Without("location").Without("customPlacementConfig")) {
				return bucket, nil
			}
		}
	}
	return created, err
}

// UpdateBucket changes the given settings and leaves the others.
func (c *Client) UpdateBucket(ctx context.Context, name string, settings resource.Resource) error {
	_, err := c.API.Do(ctx, c.patchBucket(name, settings))
	return err
}

// EditBucket makes a change that depends on the present settings, and starts again if they change meanwhile.
func (c *Client) EditBucket(ctx context.Context, name string, change func(bucket resource.Resource) resource.Resource) error {
	_, err := c.Send(ctx, service.Change{Guarded: true, Plan: func(ctx context.Context) (rest.Request, error) {
		bucket, err := c.Bucket(ctx, name, NoACL)
		if err != nil {
			return rest.Request{}, err
		}
		return c.patchBucket(name, change(bucket)).With("ifMetagenerationMatch", bucket.Text("metageneration")), nil
	}})
	return err
}

func (c *Client) patchBucket(name string, settings resource.Resource) rest.Request {
	request := c.request(http.MethodPatch, URL{Bucket: name}.path())
	request.Body = settings
	return request
}

// DeleteBucket deletes an empty bucket.
func (c *Client) DeleteBucket(ctx context.Context, name string) error {
	return c.delete(ctx, c.request(http.MethodDelete, URL{Bucket: name}.path()))
}

func (c *Client) delete(ctx context.Context, request rest.Request) error {
	request.Opaque = true // emulators answer 200 with no body
	_, err := c.API.Do(ctx, request)
	if IsNotFound(err) && mayHaveActed(err) {
		return nil
	}
	return err
}

// ServiceAgent is the address of the account as which Storage acts for a project.
func (c *Client) ServiceAgent(ctx context.Context, project string) (string, error) {
	agent, err := c.API.Do(ctx, c.request(http.MethodGet, "projects/"+escape(project)+"/serviceAccount"))
	return agent.Text("email_address"), err
}

// Policy is the holder of a bucket's IAM policy.
func (c *Client) Policy(bucket string) iam.Holder {
	return iam.Of(c.Client, resource.Name("b").Child(bucket), iam.Storage)
}
