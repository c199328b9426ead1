package instances

import (
	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/compute"
	"github.com/gcops/gcops/ops/resource"
)

var (
	discardFlag = cli.Value("discard-local-ssd", "true|false", "Whether the data on local SSDs is thrown away; alone, it means true",
		func(text string) (*bool, error) {
			word, err := cli.OneOf("true", "false", "1", "0")(text)
			return new(word == "true" || word == "1"), err
		}).Implying("true")
	abruptFlag = cli.Bool("no-graceful-shutdown", "Do not give the guest time to shut down")
)

var start = &cli.Command{
	Name:     "start",
	Summary:  "Start stopped instances",
	Examples: []string{"gcops compute instances start batch-1 --zone=europe-west1-b"},
	Flags:    cli.Flags{shape.AsyncFlag},
	Format:   "none",
	Action:   transition(compute.StartInstance, shape.UpdateAll),
}

var stop = &cli.Command{
	Name:     "stop",
	Summary:  "Stop instances",
	Examples: []string{"gcops compute instances stop web-1 web-2 --zone=us-central1-a"},
	Flags:    cli.Flags{shape.AsyncFlag, discardFlag, abruptFlag},
	Format:   "none",
	Action:   transition(compute.StopInstance, shape.UpdateAllSilently),
}

var reset = &cli.Command{
	Name:     "reset",
	Summary:  "Restart instances at once, without shutting them down",
	Examples: []string{"gcops compute instances reset web-1 --zone=us-central1-a"},
	Format:   "none",
	Action:   transition(compute.ResetInstance, shape.UpdateAll),
}

var suspend = &cli.Command{
	Name:     "suspend",
	Summary:  "Pause instances and keep their memory",
	Examples: []string{"gcops compute instances suspend web-1 --zone=us-central1-a"},
	Flags:    cli.Flags{shape.AsyncFlag, discardFlag},
	Format:   "none",
	Action:   transition(compute.SuspendInstance, shape.UpdateAll),
}

var resume = &cli.Command{
	Name:     "resume",
	Summary:  "Continue suspended instances",
	Examples: []string{"gcops compute instances resume vm-asleep --zone=asia-east1-a"},
	Flags:    cli.Flags{shape.AsyncFlag},
	Format:   "none",
	Action:   transition(compute.ResumeInstance, shape.UpdateAll),
}

func transition(step compute.Transition, applyAll func(*cli.Call, []resource.Ref, func(*cli.Call, resource.Ref) error) error) cli.Action {
	return shape.Instance.Many(func(c *cli.Call, refs []resource.Ref) error {
		if shape.AsyncFlag.Get(c) {
			return shape.StartAll(c, refs, func(c *cli.Call, ref resource.Ref) (resource.Resource, error) {
				return c.Compute.Start(c, step.Of(ref, halt(c)))
			})
		}
		return applyAll(c, refs, applying(step))
	})
}

func applying(step compute.Transition) func(*cli.Call, resource.Ref) error {
	return func(c *cli.Call, ref resource.Ref) error { return c.Compute.Apply(c, step.Of(ref, halt(c))) }
}

func halt(c *cli.Call) compute.Halt {
	return compute.Halt{DiscardLocalSSD: discardFlag.Get(c), Abrupt: abruptFlag.Get(c)}
}
