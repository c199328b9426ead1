package functions

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/functions"
	"github.com/gcops/gcops/ops/images"
	"github.com/gcops/gcops/ops/resource"
)

// setting is a flag that sets one field.
type setting struct {
	flag interface {
		cli.Flag
		Name() string
		Given(*cli.Call) bool
	}
	clear *cli.Typed[bool] // nil where the field cannot be cleared
	field functions.Field
	value func(*cli.Call, functions.Generation) resource.Resource
}

func (s setting) flags() cli.Flags {
	if s.clear == nil {
		return cli.Flags{s.flag}
	}
	return cli.Flags{cli.AtMostOne(s.flag, s.clear)}
}

func (s setting) clearable() setting {
	s.clear = cli.Bool("clear-"+s.flag.Name(), "Undo --"+s.flag.Name())
	return s
}

func spelled[T any](flag *cli.Typed[T], first, second string, spell func(T, functions.Generation) resource.Resource) setting {
	return setting{flag: flag, field: functions.Field{First: first, Second: second}, value: func(c *cli.Call, generation functions.Generation) resource.Resource {
		return spell(flag.Get(c), generation)
	}}
}

func text(flag *cli.Typed[string], first, second string) setting {
	return spelled(flag, first, second, func(value string, _ functions.Generation) resource.Resource { return resource.String(value) })
}

func scalar[T int | bool](flag *cli.Typed[T], first, second string) setting {
	return spelled(flag, first, second, func(value T, _ functions.Generation) resource.Resource { return resource.Scalar(value) })
}

// word is a flag whose few words each stand for one of the API's.
func word(name, usage string, meanings map[string]string) *cli.Typed[string] {
	words := slices.Sorted(maps.Keys(meanings))
	return cli.Value(name, strings.Join(words, "|"), usage, func(text string) (string, error) {
		chosen, err := cli.OneOf(words...)(text)
		return meanings[chosen], err
	})
}

const longestFirstRun = 540 * time.Second

var (
	accountFlag    = cli.Name("service-account", "EMAIL", "Account that the function runs as, and that triggers it")
	timeoutFlag    = cli.Duration("timeout", "How long one call may take")
	memoryFlag     = cli.Value("memory", "SIZE", "Memory of each instance, such as 512Mi or 1GB", parseMemory)
	cpuFlag        = cli.Name("cpu", "CPUS", "Processors of each instance, such as 2 or 500m; needs --memory")
	securityFlag   = word("security-level", "Whether the first generation refuses plain HTTP", map[string]string{"secure-always": "SECURE_ALWAYS", "secure-optional": "SECURE_OPTIONAL"})
	updatesFlag    = cli.Choice("runtime-update-policy", "When the runtime gets its security updates", "automatic", "on-deploy")
	repositoryFlag = cli.Value("docker-repository", "NAME", "Repository in Artifact Registry for the function's image", parseRepository)
	repository     = text(repositoryFlag, "dockerRepository", "buildConfig.dockerRepository").clearable()
)

var settings = []setting{
	text(cli.Name("runtime", "RUNTIME", "Language and version, such as python313"), functions.Runtime.First, functions.Runtime.Second),
	text(cli.Name("entry-point", "NAME", "Name of the function in the code, where that differs"), "entryPoint", "buildConfig.entryPoint"),
	text(accountFlag, "serviceAccountEmail", "serviceConfig.serviceAccountEmail"),
	text(cli.Name("run-service-account", "EMAIL", "Account that the function runs as, in place of --service-account"), "", "serviceConfig.serviceAccountEmail"),
	spelled(memoryFlag, "availableMemoryMb", "serviceConfig.availableMemory", memory.in),
	text(cpuFlag, "", "serviceConfig.availableCpu"),
	spelled(timeoutFlag, "timeout", "serviceConfig.timeoutSeconds", func(timeout time.Duration, generation functions.Generation) resource.Resource {
		if generation == functions.First {
			return resource.String(fmt.Sprintf("%ds", timeout/time.Second))
		}
		return resource.Scalar(int(timeout / time.Second))
	}),
	scalar(cli.Int("concurrency", 1, "Calls that one instance takes at once"), "", "serviceConfig.maxInstanceRequestConcurrency"),
	scalar(cli.Int("max-instances", 1, "Most instances at once"), "maxInstances", "serviceConfig.maxInstanceCount").clearable(),
	scalar(cli.Int("min-instances", 0, "Instances that are kept ready"), "minInstances", "serviceConfig.minInstanceCount").clearable(),
	scalar(cli.Bool("serve-all-traffic-latest-revision", "Send every call to the newest revision"), "", "serviceConfig.allTrafficOnLatestRevision"),
	text(word("ingress-settings", "Where calls may come from", map[string]string{
		"all": "ALLOW_ALL", "internal-only": "ALLOW_INTERNAL_ONLY", "internal-and-gclb": "ALLOW_INTERNAL_AND_GCLB",
	}), "ingressSettings", "serviceConfig.ingressSettings"),
	text(securityFlag, functions.SecurityLevel.First, ""),
	text(word("docker-registry", "Where the first generation keeps its image", map[string]string{
		"artifact-registry": "ARTIFACT_REGISTRY", "container-registry": "CONTAINER_REGISTRY",
	}), "dockerRegistry", ""),
	repository,
	text(cli.Name("kms-key", "NAME", "Key that encrypts the function; needs --docker-repository"), functions.KMSKey.First, functions.KMSKey.Second).clearable(),
	text(cli.Name("build-service-account", "NAME", "Account that the build runs as"), "buildServiceAccount", "buildConfig.serviceAccount").clearable(),
	text(cli.Name("build-worker-pool", "NAME", "Private pool to build in"), "buildWorkerPool", "buildConfig.workerPool").clearable(),
	text(cli.Name("binary-authorization", "POLICY", "Binary Authorization's policy: default"), "", "serviceConfig.binaryAuthorizationPolicy").clearable(),
}

func settingFlags() cli.Flags {
	flags := cli.Flags{updatesFlag}
	for _, each := range settings {
		flags = append(flags, each.flags())
	}
	return flags
}

func checkSettings(c *cli.Call) error {
	switch {
	case cpuFlag.Given(c) && !memoryFlag.Given(c):
		return cli.Usagef("--cpu needs --memory")
	case timeoutFlag.Given(c) && timeoutFlag.Get(c) < time.Second:
		return cli.Usagef("--timeout is at least a second")
	default:
		return nil
	}
}

func editSettings(c *cli.Call, draft *functions.Draft) error {
	if securityFlag.Given(c) && draft.Get(functions.Field{First: "httpsTrigger"}) == "" {
		return errors.New("--security-level is only for a function with --trigger-http")
	}
	for _, each := range settings {
		if each.flag.Given(c) {
			draft.Set(each.field, each.value(c, draft.Generation))
		} else if each.clear != nil && each.clear.Get(c) {
			draft.Set(each.field, "")
		}
	}
	if policy, given := updatesFlag.Lookup(c); given {
		for word, field := range map[string]string{"automatic": "automaticUpdatePolicy", "on-deploy": "onDeployUpdatePolicy"} {
			draft.Set(functions.Field{First: field, Second: "buildConfig." + field}, map[string]resource.Resource{policy: resource.Empty}[word])
		}
	}
	if draft.Get(functions.KMSKey) != "" && draft.Get(repository.field) == "" {
		return errors.New("a function with a KMS key needs --docker-repository")
	}
	return nil
}

// memory is an amount in a unit as Kubernetes spells it.
type memory struct {
	amount int
	unit   string
}

func parseMemory(text string) (memory, error) {
	parts := regexp.MustCompile(`^(\d{1,9})(?:([KMGT])(I?)B?)?$`).FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts == nil {
		return memory{}, cli.Rejected(fmt.Errorf("%q is not a size such as 256MB, 512Mi or 2Gi", text))
	}
	amount, err := strconv.Atoi(parts[1])
	if unit := cmp.Or(parts[2], "M") + strings.ToLower(parts[3]); unit != "K" {
		return memory{amount, unit}, err
	}
	return memory{amount, "k"}, err
}

// in is the size for a generation. The first counts in powers of two, whatever the spelling.
func (m memory) in(generation functions.Generation) resource.Resource {
	if generation == functions.First {
		return resource.Scalar(int64(m.amount) << (10 * strings.Index("KMGT", strings.ToUpper(m.unit[:1]))) >> 10)
	}
	return resource.String(strconv.Itoa(m.amount) + m.unit)
}

// parseRepository takes a repository's name, or its address.
func parseRepository(text string) (string, error) {
	if address, err := images.ParseArtifact(text); err == nil {
		return string(address.Repository), nil
	}
	name, err := resource.Template("projects/{project}/locations/{location}/repositories/{repository}").Parse(text)
	return string(name), err
}
