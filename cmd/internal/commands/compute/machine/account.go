package machine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/resource"
)

var (
	accountFlag   = cli.Name("service-account", "EMAIL", "The account that it acts as")
	noAccountFlag = cli.Bool("no-service-account", "Give it no account")
	scopesFlag    = cli.Value("scopes", "SCOPE,...", "What its tokens may do: URLs, or short names such as cloud-platform", cli.ListOf(parseScope))
	noScopesFlag  = cli.Bool("no-scopes", "Give it no scopes")
)

// AccountFlags say who a machine acts as.
var AccountFlags = cli.Flags{cli.AtMostOne(accountFlag, noAccountFlag), cli.AtMostOne(scopesFlag, noScopesFlag)}

// CheckAccount finds the mistakes in AccountFlags.
func CheckAccount(c *cli.Call) error {
	if noAccountFlag.Get(c) && !noScopesFlag.Get(c) {
		return errors.New("--no-service-account needs --no-scopes")
	}
	return nil
}

// parseScope gives the URLs that a short name stands for.
func parseScope(text string) (scopes []string, err error) {
	const common = "devstorage.read_only logging.write service.management.readonly servicecontrol trace.append"
	names := map[string]string{
		"default": common + " monitoring.write pubsub", "gke-default": common + " monitoring",
		"bigquery": "bigquery", "cloud-platform": "cloud-platform", "datastore": "datastore", "monitoring": "monitoring", "pubsub": "pubsub",
		"cloud-source-repos": "source.full_control", "cloud-source-repos-ro": "source.read_only", "compute-ro": "compute.readonly",
		"compute-rw": "compute", "logging-write": "logging.write", "monitoring-read": "monitoring.read", "monitoring-write": "monitoring.write",
		"service-control": "servicecontrol", "service-management": "service.management.readonly", "sql": "sqlservice",
		"sql-admin": "sqlservice.admin", "storage-full": "devstorage.full_control", "storage-ro": "devstorage.read_only",
		"storage-rw": "devstorage.read_write", "taskqueue": "taskqueue", "trace": "trace.append", "userinfo-email": "userinfo.email",
	}
	text, err = cli.NotEmpty(text)
	if names[text] == "" {
		return []string{text}, err
	}
	for name := range strings.FieldsSeq(names[text]) {
		scopes = append(scopes, "https://www.googleapis.com/auth/"+name)
	}
	return scopes, nil
}

// Account is an account with its scopes: the present ones, except for what the flags change.
func Account(c *cli.Call, present resource.Resource) resource.Resource {
	if noAccountFlag.Get(c) {
		return resource.Empty
	}
	scopes := present.Texts("scopes")
	if scopesFlag.Given(c) || noScopesFlag.Get(c) {
		scopes = slices.Concat(scopesFlag.Get(c)...)
	}
	slices.Sort(scopes)
	return resource.Empty.WithText("email", cmp.Or(accountFlag.Get(c), present.Text("email"), "default")).With("scopes", resource.Strings(scopes...))
}

func serviceAccounts(c *cli.Call, _ Place) (resource.Resource, error) {
	usual, _ := parseScope("default")
	account := Account(c, resource.Empty.With("scopes", resource.Strings(usual...)))
	if len(account.Texts("scopes")) == 0 && cmp.Or(account.Text("email"), "default") == "default" {
		return resource.List(), nil
	}
	return resource.List(account), nil
}
