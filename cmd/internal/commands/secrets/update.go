package secrets

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/gcops/gcops/cmd/internal/cli"
	"github.com/gcops/gcops/cmd/internal/shape"
	"github.com/gcops/gcops/ops/resource"
	"github.com/gcops/gcops/ops/rest"
)

// mapEdit is the three flags that change one of a secret's maps.
type mapEdit struct {
	field  string
	update *cli.Typed[[]cli.Pair]
	remove *cli.Typed[[]string]
	clear  *cli.Typed[bool]
}

func editOf(field, name string, pairs func(name, usage string) *cli.Typed[[]cli.Pair]) mapEdit {
	noun := strings.ReplaceAll(name, "-", " ")
	return mapEdit{
		field, pairs("update-"+name, "Add or change these "+noun+", and keep the others"),
		shape.Texts("remove-"+name, "KEY", "Remove these "+noun), cli.Bool("clear-"+name, "Remove all "+noun+" first"),
	}
}

func (e mapEdit) flags() cli.Flags { return cli.Flags{e.update, cli.AtMostOne(e.remove, e.clear)} }

func (e mapEdit) of(c *cli.Call, current resource.Resource) resource.Resource {
	entries := cmp.Or(current.Part(e.field), resource.Empty)
	if e.clear.Get(c) {
		entries = resource.Empty
	}
	entries = shape.WithPairs(entries, e.update.Get(c))
	for _, key := range e.remove.Get(c) {
		entries = entries.Without(resource.Key(key))
	}
	return entries
}

var (
	labels      = editOf("labels", "labels", shape.Labels)
	annotations = editOf("annotations", "annotations", shape.Pairs)
	aliases     = editOf("versionAliases", "version-aliases", shape.Pairs)

	addTopicsFlag    = shape.Texts("add-topics", "TOPIC", "More Pub/Sub topics that hear of changes")
	removeTopicsFlag = shape.Texts("remove-topics", "TOPIC", "Topics that no longer hear")
	clearTopicsFlag  = cli.Bool("clear-topics", "Remove all topics")
	topicFlags       = cli.Flags{cli.AtMostOne(addTopicsFlag, removeTopicsFlag, clearTopicsFlag)}

	noExpiryFlag   = cli.Bool("remove-expiration", "Keep the secret until it is deleted")
	noNextFlag     = cli.Bool("remove-next-rotation-time", "Forget the next rotation")
	noPeriodFlag   = cli.Bool("remove-rotation-period", "Stop rotating regularly")
	noScheduleFlag = cli.Bool("remove-rotation-schedule", "Both of those")
	noGraceFlag    = cli.Bool("remove-version-destroy-ttl", "Destroy versions at once")
	noKeyFlag      = cli.Bool("remove-regional-kms-key-name", "Go back to Google's own key")

	settings    = shape.Fields{expiry, lifetime, nextRotation, period, grace, regionalKey}
	updateFlags = cli.Flags{
		labels.flags(), annotations.flags(), aliases.flags(), topicFlags, cli.AtMostOne(expiry, lifetime, noExpiryFlag),
		cli.AtMostOne(nextRotation, noNextFlag), cli.AtMostOne(period, noPeriodFlag), noScheduleFlag,
		cli.AtMostOne(grace, noGraceFlag), cli.AtMostOne(regionalKey, noKeyFlag),
	}
)

var update = &cli.Command{
	Name:     "update",
	Summary:  "Change a secret's labels and settings",
	Examples: []string{"gcops secrets update api-key --update-labels=env=dev"},
	Flags:    cli.Flags{updateFlags, etagFlag},
	Format:   "none",
	Check: func(c *cli.Call) error {
		if _, mask := patchOf(c, resource.Empty); len(mask) == 0 {
			return cli.Rejected(errors.New("there is nothing to change; `gcops secrets update --help` lists the flags"))
		}
		return nil
	},
	Action: secret.One(func(c *cli.Call, name resource.Name) error {
		if err := confirmExpiry(c); err != nil {
			return err
		}
		client := secret.Client(c, name)
		return secret.MakeAndPrint(c, "Updated", name, client.Edit(name, func(current resource.Resource) (rest.Request, error) {
			patch, mask := patchOf(c, current)
			patch = patch.WithText("etag", cmp.Or(etagFlag.Get(c), current.Text("etag")))
			return client.Write(http.MethodPatch, name, patch).With("updateMask", strings.Join(mask, ",")), nil
		}))
	}),
}

// patchOf is the new fields and their paths. A path with no field removes it.
func patchOf(c *cli.Call, current resource.Resource) (patch resource.Resource, mask []string) {
	patch, mask = settings.Into(c, resource.Empty), settings.Paths(c)
	for _, edit := range []mapEdit{labels, annotations, aliases} {
		if edit.flags().Given(c) {
			patch, mask = patch.With(edit.field, edit.of(c, current)), append(mask, edit.field)
		}
	}
	if topicFlags.Given(c) {
		patch, mask = patch.With("topics", topicsOf(c, current)), append(mask, "topics")
	}
	for path, removed := range map[string]bool{
		expiry.Path: noExpiryFlag.Get(c), grace.Path: noGraceFlag.Get(c), regionalKey.Path: noKeyFlag.Get(c),
		nextRotation.Path: noNextFlag.Get(c) || noScheduleFlag.Get(c), period.Path: noPeriodFlag.Get(c) || noScheduleFlag.Get(c),
	} {
		if removed {
			mask = append(mask, path)
		}
	}
	slices.Sort(mask)
	return patch, slices.Compact(mask)
}

func topicsOf(c *cli.Call, current resource.Resource) resource.Resource {
	topics := slices.DeleteFunc(current.Texts("topics.#.name"), func(topic string) bool {
		return clearTopicsFlag.Get(c) || slices.Contains(removeTopicsFlag.Get(c), topic)
	})
	for _, topic := range addTopicsFlag.Get(c) {
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
	}
	return named("name", topics)
}
