package builds

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/build"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/source"
	"github.com/gcops/gcops/ops/storage"
)

var (
	noSourceFlag    = cli.Bool("no-source", "Build with no source")
	stagingFlag     = cli.Value("gcs-source-staging-dir", "URL", "Folder in Cloud Storage for the source (default gs://PROJECT_cloudbuild/source)", parseFolder)
	gitDirFlag      = cli.Name("git-source-dir", "DIR", "Directory of a git URL to build in")
	gitRevisionFlag = cli.Name("git-source-revision", "REVISION", "Branch, tag or commit of a git URL")
	dirFlag         = cli.Name("dir", "DIR", "Directory of a connected repository to build in")
	revisionFlag    = cli.Name("revision", "REVISION", "Branch, tag or commit of a connected repository")

	sourceFlags = cli.Flags{noSourceFlag, stagingFlag, shape.IgnoreFileFlag, gitDirFlag, gitRevisionFlag, dirFlag, revisionFlag}
)

// repository is a kind of source that the build fetches itself.
type repository struct {
	field, nameField string
	dir, revision    *cli.Typed[string]
}

func repositoryOf(text string) (_ repository, ok bool) {
	const connection = "projects/{project}/locations/{location}/connections/{connection}/"
	if strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://") {
		return repository{"gitSource", "url", gitDirFlag, gitRevisionFlag}, true
	}
	if _, ok := resource.Template(connection + "repositories/{repository}").Match(text); ok {
		return repository{"connectedRepository", "repository", dirFlag, revisionFlag}, true
	}
	_, ok = resource.Template(connection + "gitRepositoryLinks/{link}").Match(text)
	return repository{"developerConnectConfig", "gitRepositoryLink", dirFlag, revisionFlag}, ok
}

func sourceArg(c *cli.Call) string {
	if len(c.Args) == 0 {
		return "."
	}
	return c.Args[0]
}

func checkSource(c *cli.Call) error {
	text := sourceArg(c)
	switch {
	case noSourceFlag.Get(c) && len(c.Args) > 0:
		return cli.Usagef("give either a source or --no-source")
	case strings.TrimSpace(text) == "":
		return errors.New("the source is empty; check for an unset variable, or give --no-source")
	}
	remote, isRemote := repositoryOf(text)
	for _, flag := range []*cli.Typed[string]{gitDirFlag, gitRevisionFlag, dirFlag, revisionFlag} {
		if flag.Given(c) && (!isRemote || flag != remote.dir && flag != remote.revision) {
			return fmt.Errorf("--%s does not apply to the source %s; a git URL takes the --git-source flags, and a connected repository --dir and --revision", flag.Name(), text)
		}
	}
	return nil
}

// upload puts a source into the staging folder under a name.
type upload struct {
	suffix string
	put    func(staging source.Staging, name string) (storage.Object, error)
}

// stage brings the source to where the build can fetch it, and returns the build's field that says so.
func stage(c *cli.Call, builds resource.Name) (resource.Resource, error) {
	text := sourceArg(c)
	if remote, ok := repositoryOf(text); ok {
		fields := resource.Empty.WithText(remote.nameField, text)
		for field, flag := range map[string]*cli.Typed[string]{"dir": remote.dir, "revision": remote.revision} {
			if flag.Given(c) {
				fields = fields.WithText(field, flag.Get(c))
			}
		}
		return resource.Empty.With(remote.field, fields), nil
	}
	prepared, err := prepareUpload(c, text)
	if err != nil {
		return "", err
	}
	staging, err := openStaging(c, builds)
	if err != nil {
		return "", err
	}
	object, err := prepared.put(staging, source.NewName(prepared.suffix))
	if prepared.suffix == ".json" {
		return resource.Empty.With("storageSourceManifest", source.Reference(object)), err
	}
	return resource.Empty.With("storageSource", source.Reference(object)), err
}

// prepareUpload finds whatever is wrong with the source before a bucket is made for it.
func prepareUpload(c *cli.Call, text string) (upload, error) {
	if strings.HasPrefix(text, storage.Scheme) {
		at, err := storage.ParseURL(text)
		if err != nil {
			return upload{}, err
		}
		archive, err := c.Storage.Object(c, at, storage.NoACL)
		return upload{path.Ext(at.Name), func(s source.Staging, name string) (storage.Object, error) { return s.PutCopy(c, name, archive) }}, err
	}
	if info, err := os.Stat(c.Env.Path(text)); err == nil && !info.IsDir() {
		if !slices.Contains([]string{".zip", ".tgz", ".gz"}, filepath.Ext(text)) {
			return upload{}, fmt.Errorf("the source %s is neither a directory nor a .zip, .tgz or .tar.gz archive", text)
		}
		return upload{filepath.Ext(text), func(s source.Staging, name string) (storage.Object, error) {
			return s.PutFile(c, name, c.Env.Path(text))
		}}, nil
	}
	tree, err := shape.ChooseSource(c, text)
	if err != nil {
		return upload{}, err
	}
	if tagFlag.Given(c) && !tree.Has("Dockerfile") {
		return upload{}, fmt.Errorf("--tag builds the file Dockerfile, which %s lacks or its ignore file leaves out; add it, or use --config or --pack", text)
	}
	return upload{string(source.TarGz), func(s source.Staging, name string) (storage.Object, error) {
		c.Status("Uploading %d files and directories of %s.", len(tree.Entries), text)
		return s.PutTree(c, name, tree)
	}}, nil
}

func openStaging(c *cli.Call, builds resource.Name) (source.Staging, error) {
	project, region := builds.Collection().In("projects"), builds.Collection().ID()
	staging := source.Staging{Storage: c.Storage, Folder: stagingFlag.Get(c)}
	if stagingFlag.Given(c) {
		return staging, staging.Ensure(c, project, "")
	}
	var settings resource.Resource
	bucket := strings.NewReplacer(":", "_", ".", "_", "google", "elgoog").Replace(project) // no bucket's name may hold "google"
	if bucketsFlag.Get(c) == regionalBucket && region != build.Global {
		bucket, settings = bucket+"_"+region, resource.Empty.WithText("location", region)
	}
	staging.Folder = storage.URL{Bucket: bucket + "_cloudbuild", Name: "source"}
	return staging, staging.EnsureOwn(c, project, settings)
}
