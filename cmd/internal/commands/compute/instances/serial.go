package instances

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
)

var (
	serialPortFlag = cli.Choice("port", "Which serial port (default 1)", "1", "2", "3", "4")
	startFlag      = cli.Value("start", "BYTE", "Where to start; a negative number counts from the end", func(text string) (int64, error) {
		return strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	})
)

var serialOutput = &cli.Command{
	Name:     "get-serial-port-output",
	Summary:  "Show what an instance has written to a serial port",
	Examples: []string{"gcops compute instances get-serial-port-output web-1 --zone=us-central1-a"},
	Flags:    cli.Flags{serialPortFlag, startFlag},
	Format:   "value[no-quote](contents)",
	Action: shape.Instance.DescribeWith(func(c *cli.Call, ref resource.Ref) (resource.Resource, error) {
		request := c.Compute.Request(http.MethodGet, ref.Path("serialPort")).With("port", cmp.Or(serialPortFlag.Get(c), "1"))
		start, given := startFlag.Lookup(c)
		if given {
			request = request.With("start", strconv.FormatInt(start, 10))
		}
		written, err := c.API.Do(c, request)
		if err != nil {
			return "", err
		}
		if given && start >= 0 && written.Get("start").Int() > start {
			c.Warn("the output before byte " + written.Text("start") + " is no longer kept")
		}
		c.Status("--start=%s shows only what comes after this.", written.Text("next"))
		return written, nil
	}),
}
