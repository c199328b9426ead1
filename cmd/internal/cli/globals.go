package cli

import (
	"strconv"
	"time"

	"github.com/gcops/gcops/ops/config"
)

// defaultDeadline outlasts a GKE update that recreates every node.
const defaultDeadline = 6 * time.Hour

var (
	projectFlag       = Name("project", "PROJECT", "Project to work in")
	accountFlag       = Name("account", "ACCOUNT", "Account to sign in as")
	tokenFileFlag     = Name("access-token-file", "FILE", "File that holds an access token to use")
	impersonateFlag   = String("impersonate-service-account", "[DELEGATE,...]ACCOUNT", "Service account to act as; empty for none")
	billingFlag       = String("billing-project", "PROJECT", "Project whose API quota is used")
	configurationFlag = Name("configuration", "NAME", "Named configuration to use")
	formatFlag        = String("format", "FORMAT", "How to print the result, such as json or 'value(name)'")
	flattenFlag       = Strings("flatten", "KEY", "Print one row for each item of these lists")
	quietFlag         = Bool("quiet", "Never ask; go ahead").Alias("q")
	verbosityFlag     = Choice("verbosity", "How much to say on stderr", verbosities...)
	logHTTPFlag       = Bool("log-http", "Show requests and answers, without credentials")
	userOutputFlag    = Bool("user-output-enabled", "Print results and status; turn off with --no-user-output-enabled")
	dryRunFlag        = Bool("dry-run", "Print the changes that would be made, and make none")
	deadlineFlag      = Duration("deadline", "Give up after this long (default 6h)")
	helpFlag          = Bool("help", "Show help, and do nothing else").Alias("h")

	globalFlags = Flags{
		projectFlag, accountFlag, tokenFileFlag, impersonateFlag, billingFlag, configurationFlag, formatFlag, flattenFlag,
		quietFlag, verbosityFlag, logHTTPFlag, userOutputFlag, dryRunFlag, deadlineFlag, helpFlag,
	}
)

var (
	filterFlag   = String("filter", "EXPRESSION", "Keep only the rows that match")
	sortFlag     = Strings("sort-by", "KEY", "Sort by these keys; ~KEY reverses one")
	limitFlag    = Value("limit", "N", "Print at most this many rows", countOrUnlimited)
	pageSizeFlag = Value("page-size", "N", "Ask for this many rows at a time", countOrUnlimited)
	uriFlag      = Bool("uri", "Print only each resource's URL")

	listFlags = Flags{filterFlag, sortFlag, limitFlag, pageSizeFlag, uriFlag}

	// PageFlags are a list's flags for rows that have no URL.
	PageFlags = Flags{filterFlag, sortFlag, limitFlag, pageSizeFlag}

	// RowFlags are a list's flags for rows that come in no pages and have no URL.
	RowFlags = Flags{filterFlag, sortFlag, limitFlag}
)

func countOrUnlimited(text string) (int, error) {
	if text == "unlimited" {
		return 0, nil
	}
	return IntFrom(1)(text)
}

// properties are the global flags that set one.
func (c *Call) properties() config.Values {
	values := config.Values{}
	for property, flag := range map[config.Property]*Typed[string]{
		config.Project: projectFlag, config.Account: accountFlag, config.AccessTokenFile: tokenFileFlag,
		config.Impersonate: impersonateFlag, config.QuotaProject: billingFlag,
	} {
		if value, given := flag.Lookup(c); given {
			values[property] = value
		}
	}
	if level, given := verbosityFlag.Lookup(c); given {
		if values[config.Verbosity] = string(level); level == verbosityDebug {
			values[config.LogHTTP] = "true"
		}
	}
	for property, flag := range map[config.Property]*Typed[bool]{
		config.DisablePrompts: quietFlag, config.LogHTTP: logHTTPFlag, config.UserOutputEnabled: userOutputFlag,
	} {
		if value, given := flag.Lookup(c); given {
			values[property] = strconv.FormatBool(value)
		}
	}
	return values
}
