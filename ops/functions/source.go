package functions

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gcops/gcops/ops/host"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
	"github.com/gcops/gcops/ops/source"
	"github.com/gcops/gcops/ops/storage"
)

// Source is a function's code. At most one of the first three is set; with none, the function keeps its own.
type Source struct {
	Tree       *source.Tree
	Archive    storage.URL
	Repository Repository
	Bucket     string // where a tree is uploaded, in place of one of Google's
}

// KeepsItsSource tells whether a deployment that names no source leaves the function's, or else takes the working directory.
func (f Function) KeepsItsSource() bool {
	if f.Generation == First {
		return f.State != "" && f.State.Text("sourceUploadUrl") == ""
	}
	return f.State.Get("buildConfig.source.repoSource").Exists()
}

// Repository is a place in Cloud Source Repositories.
type Repository struct {
	url    string
	fields resource.Resource
}

// ParseRepository reads the URL of a repository, with any revision and path.
func ParseRepository(text string) (Repository, error) {
	const form = `^https://source\.developers\.google\.com/projects/([^/]+)/repos/([^/]+)(?:/(revisions|moveable-aliases|fixed-aliases)/([^/]+)(?:/paths/(.+))?)?/?$`
	parts := regexp.MustCompile(form).FindStringSubmatch(text)
	if parts == nil {
		return Repository{}, fmt.Errorf("%q is not of the form https://source.developers.google.com/projects/PROJECT/repos/NAME/moveable-aliases/BRANCH/paths/DIR", text)
	}
	if parts[3] == "" {
		return ParseRepository(strings.TrimSuffix(text, "/") + "/moveable-aliases/master")
	}
	revision := map[string]string{"revisions": "commitSha", "moveable-aliases": "branchName", "fixed-aliases": "tagName"}[parts[3]]
	fields := resource.Empty.WithText("projectId", parts[1]).WithText("repoName", parts[2]).WithText(revision, parts[4])
	if parts[5] != "" {
		fields = fields.WithText("dir", parts[5])
	}
	return Repository{text, fields}, nil
}

// pointing is the edit that gives a function its source, in each generation's words.
func pointing(firstField string, first resource.Resource, secondField string, second resource.Resource) func(*Draft) {
	return func(d *Draft) {
		if d.Generation == First {
			d.Set(Field{First: firstField}, first)
		} else {
			d.Set(Field{Second: "buildConfig.source"}, resource.Empty.With(secondField, second))
		}
	}
}

func pointingAt(archive storage.URL) func(*Draft) {
	stored := resource.Empty.WithText("bucket", archive.Bucket).WithText("object", archive.Name)
	if archive.Generation != 0 {
		stored = stored.WithText("generation", fmt.Sprint(archive.Generation))
	}
	return pointing("sourceArchiveUrl", resource.String(archive.String()), "storageSource", stored)
}

// stage uploads what must be uploaded, and returns the edit that points the function at it.
func (c Client) stage(ctx context.Context, draft *Draft, from Source) (func(*Draft), error) {
	switch {
	case from.Archive.Bucket != "":
		return pointingAt(from.Archive), nil
	case from.Repository.url != "":
		return pointing("sourceRepository", resource.Empty.WithText("url", from.Repository.url), "repoSource", from.Repository.fields), nil
	case from.Tree == nil:
		return func(*Draft) {}, nil
	}
	if err := checkFiles(from.Tree, draft); err != nil {
		return nil, err
	}
	if from.Bucket == "" {
		return c.uploadToGoogle(ctx, draft, from.Tree)
	}
	name := fmt.Sprintf("%s-%s-", draft.Name.In("locations"), draft.Name.ID())
	for range 12 {
		name += string('a' + rand.Int32N(26))
	}
	staged, err := source.Staging{Storage: c.Storage, Folder: storage.URL{Bucket: from.Bucket}}.PutTree(ctx, name+string(source.Zip), from.Tree)
	return pointingAt(staged.Live()), err
}

// checkFiles catches the wrong directory, which a build would take minutes to find out. Of each group, one file must be there.
func checkFiles(tree *source.Tree, draft *Draft) error {
	runtime := draft.Get(Runtime).Text("@this")
	groups := map[string][][]string{
		"go": {{"go.mod"}}, "nodejs": {{"package.json"}}, "php": {{"index.php"}, {"composer.json"}},
		"python": {{"main.py"}, {"requirements.txt", "pyproject.toml"}}, "ruby": {{"app.rb"}, {"Gemfile"}},
	}[strings.TrimRight(runtime, "0123456789")]
	for _, group := range groups {
		if draft.Generation == Second && !slices.ContainsFunc(group, tree.Has) {
			return fmt.Errorf("%s needs %s, which %s lacks or its ignore file leaves out", runtime, strings.Join(group, " or "), tree.Dir)
		}
	}
	return nil
}

const largestFirstArchive = 100 * host.MiB

type counter int64

func (n *counter) Write(p []byte) (int, error) {
	*n += counter(len(p))
	return len(p), nil
}

// uploadToGoogle packs twice, because a signed URL wants the length first. That takes neither memory nor a disk to write on.
func (c Client) uploadToGoogle(ctx context.Context, draft *Draft, tree *source.Tree) (func(*Draft), error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var size counter
	if err := tree.Pack(&size, source.Zip); err != nil {
		return nil, err
	}
	header, client := http.Header{"Content-Type": {"application/zip"}}, c.Of(draft.Generation)
	if draft.Generation == First {
		if header.Set("X-Goog-Content-Length-Range", fmt.Sprintf("0,%d", largestFirstArchive)); size > counter(largestFirstArchive) {
			return nil, fmt.Errorf("packed, %s is %w of %s; list more in .gcloudignore", tree.Dir, host.ErrTooLarge, largestFirstArchive)
		}
	}
	body := resource.Empty
	if key := draft.Get(KMSKey); key != "" {
		body = body.With("kmsKeyName", key)
	}
	request := client.Post(draft.Name.Collection(), "generateUploadUrl", body)
	request.Effect, request.Secret = rest.ChangesRepeatably, true
	place, err := client.API.Do(ctx, request)
	if err != nil || place == rest.Planned {
		return func(*Draft) {}, err
	}
	address := place.Text("uploadUrl")
	if !strings.HasPrefix(address, "http") {
		return nil, errors.New("the server gave no address for the source")
	}
	err = c.put(ctx, rest.Request{Method: http.MethodPut, Endpoint: address, Header: header, Effect: rest.ChangesRepeatably, Secret: true, Opaque: true},
		rest.Media{Send: func(http.Header) (io.Reader, int64) { return tree.Open(ctx, source.Zip), int64(size) }})
	return pointing("sourceUploadUrl", resource.String(address), "storageSource", place.Part("storageSource")), err
}

// put tries again for a while after a 403: the bucket of a project's first function is new, and so is the right to write there.
func (c Client) put(ctx context.Context, request rest.Request, media rest.Media) error {
	const mostRefusals = 10
	api := c.anonymous()
	pacer := api.Policy.Pacer(10 * time.Second)
	for refusals := 0; ; refusals++ {
		_, err := api.Stream(ctx, request, media)
		if !rest.IsStatus(err, http.StatusForbidden) || refusals == mostRefusals {
			return err
		}
		if stopped := pacer.Pause(ctx); stopped != nil {
			return errors.Join(err, stopped)
		}
	}
}
