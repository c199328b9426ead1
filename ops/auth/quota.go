package auth

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/progress"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/service"
)

var resourceManager = &service.Service{Name: "cloudresourcemanager", Path: "v1"}

// SetDefaultQuotaProject names, in gcloud's file of Application Default Credentials, the project that pays for their calls.
// It is the one file of gcloud's that gcops writes, because Google's libraries and Terraform read no other. It returns the path.
func (i *Identity) SetDefaultQuotaProject(ctx context.Context, project string) (string, error) {
	credential, err := gcloudKey(i.config, DefaultFile)
	switch {
	case err != nil:
		return "", err
	case credential == nil:
		return "", errors.New("gcloud has no file of Application Default Credentials; sign in with gcloud first")
	case credential.Key.RefreshToken == "":
		return "", fmt.Errorf("%s is not a person's sign-in, and only that takes a quota project", credential.File)
	}
	if err := i.mayUseQuota(ctx, credential, project); err != nil {
		return "", err
	}
	if i.client.DryRun {
		i.client.Progress.Report(progress.Planned, "WRITE "+credential.File, "set quota_project_id to "+project)
		return credential.File, nil
	}
	if now, err := gcloudKey(i.config, DefaultFile); err != nil || now == nil || now.Key.JSON != credential.Key.JSON {
		return "", fmt.Errorf("%s changed meanwhile; try again", credential.File)
	}
	changed := resource.Resource(credential.Key.JSON).With("quota_project_id", resource.String(project))
	return credential.File, host.WritePrivate(credential.File, []byte(changed.Get("@pretty").Raw))
}

// mayUseQuota asks first, because a project that the account may not use would fail its every call.
func (i *Identity) mayUseQuota(ctx context.Context, credential *Credential, project string) error {
	const permission = "serviceusage.services.use"
	person, client := i.With(credential), i.client
	person.Chain, client.Authorizer = nil, withoutQuota{person}
	asked := resource.Empty.With("permissions", "["+resource.String(permission)+"]")
	request := resourceManager.Open(i.config, &client).Post(resource.Name("projects").Child(project), "testIamPermissions", asked)
	request.Effect = rest.Reads
	granted, err := client.Do(ctx, request)
	if err == nil && !slices.Contains(slices.Collect(granted.Items("permissions")), resource.String(permission)) {
		err = fmt.Errorf("the account in %s lacks %s in project %s; grant roles/serviceusage.serviceUsageConsumer there", credential.File, permission, project)
	}
	return err
}
