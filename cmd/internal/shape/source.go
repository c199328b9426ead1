package shape

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/ops/config"
	"github.com/gcops/gcops/ops/source"
)

// IgnoreProperty has every file of a source directory uploaded when it is false.
const IgnoreProperty config.Property = "gcloudignore/enabled"

// IgnoreFileFlag names the file that says what is not uploaded.
var IgnoreFileFlag = cli.Name("ignore-file", "FILE", "File in the source directory to follow in place of .gcloudignore")

// ChooseSource picks the files of a directory that are to be uploaded. Where there is no ignore file, the given names stay behind too.
func ChooseSource(c *cli.Call, dir string, also ...string) (*source.Tree, error) {
	enabled, err := c.Config.Bool(IgnoreProperty, true)
	if err != nil {
		return nil, err
	}
	return source.Choose(c, c.Env.Path(dir), source.Ignoring{File: IgnoreFileFlag.Get(c), Nothing: !enabled, Also: also})
}
