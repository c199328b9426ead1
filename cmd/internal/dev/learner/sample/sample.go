// Package sample makes up values for a command's inputs, each recognisable in a request.
package sample

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/catalog/row"
	"github.com/gcops/gcops/cmd/internal/dev/learner/stub"
	"github.com/gcops/gcops/cmd/internal/dev/learner/trial"
)

// Style is a family of values. gcloud checks many values, so a caller tries one style after another.
type Style int

// The styles.
const (
	Fitting Style = iota // what the input's name suggests
	Small                // digits for text, and low numbers
	Awkward              // with capitals, spaces and punctuation; durations and sizes in other units
)

// Value is one value of an input.
type Value struct {
	Text  string   // as it is written on the command line
	Marks []string // what to look for in a request: the text, number or items; for a map, each key and its value
	File  string   // the content of the file that Text names
}

// Random is a generator that depends only on the seed and the words.
func Random(seed uint64, words ...string) *rand.Rand {
	hash := fnv.New64a()
	hash.Write([]byte(strings.Join(words, " ")))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

// Of makes up a value for an input that is neither a switch nor a choice.
func Of(input row.Input, style Style, random *rand.Rand) Value {
	number := 100 + random.IntN(900)
	if style == Small {
		number = 2 + random.IntN(7)
	}
	digits := strconv.Itoa(number)
	switch input.Kind {
	case row.Number:
		return Value{Text: digits, Marks: []string{digits}}
	case row.Decimal:
		return Value{Text: "0." + digits + "5", Marks: []string{"0." + digits + "5"}}
	case row.Duration:
		seconds := map[Style]int{Fitting: 3600 + number, Small: 10 + number, Awkward: 86400 + 60*number}[style]
		if style == Awkward {
			return Value{Text: "1d" + digits + "m", Marks: []string{strconv.Itoa(seconds)}}
		}
		return Value{Text: strconv.Itoa(seconds) + "s", Marks: []string{strconv.Itoa(seconds)}}
	case row.Size:
		if style == Awkward {
			return Value{Text: "2TB", Marks: []string{"2048"}}
		}
		return Value{Text: digits + []string{"GB", ""}[style], Marks: []string{digits}}
	case row.Texts:
		items := []string{"z" + text(input.Name, style, random), "a" + text(input.Name, style, random)} // out of order, to show a sort
		if input.Scope {
			items = []string{text(input.Name, style, random)}
		}
		return Value{Text: strings.Join(items, ","), Marks: items}
	case row.Map:
		marks := []string{"z" + word(random), text("", style, random), "a" + word(random), word(random)}
		return Value{Text: marks[0] + "=" + marks[1] + "," + marks[2] + "=" + marks[3], Marks: marks}
	case row.File:
		content := text("", style, random) + "\n" + word(random) + "\n"
		return Value{Text: input.Name + ".txt", Marks: []string{content}, File: content}
	}
	made := text(input.Name, style, random)
	return Value{Text: made, Marks: []string{made}}
}

// regions are real ones, since gcloud knows which have hosts of their own.
func regions() []string {
	return strings.Fields("us-central1 us-east1 us-east4 us-west1 us-west2 europe-west2 europe-west3 europe-west4 europe-west6 asia-east1 asia-northeast1 asia-southeast1 asia-south1")
}

// IsPlace tells whether an input's name says that it takes a region, zone or location.
func IsPlace(name string) bool { return endsIn(name, "region", "location", "zone") }

func endsIn(name string, words ...string) bool {
	name = strings.TrimSuffix(strings.ToLower(name[strings.LastIndexAny(name, "-_/")+1:]), "s")
	return slices.Contains(words, name)
}

func text(name string, style Style, random *rand.Rand) string {
	region := regions()[random.IntN(len(regions()))]
	switch {
	case style == Awkward:
		return "Odd " + word(random) + "/é&+%41."
	case endsIn(name, "zone"), endsIn(name, "location") && style == Small:
		return region + "-b"
	case IsPlace(name):
		return region
	case style == Small, endsIn(name, "organization", "folder"):
		return strconv.Itoa(100_000_000 + random.IntN(900_000_000))
	case endsIn(name, "email") || strings.HasSuffix(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "service-account"):
		return word(random) + "@example.iam.gserviceaccount.com"
	case endsIn(name, "range", "cidr") && name == strings.ToLower(name):
		return fmt.Sprintf("10.%d.%d.0/24", random.IntN(256), random.IntN(256))
	case endsIn(name, "uri"):
		return "gs://" + word(random) + "/" + word(random)
	}
	return word(random)
}

func word(random *rand.Rand) string {
	letters := []byte("q0000000")
	for i := range letters[1:] {
		letters[i+1] = byte('a' + random.IntN(26))
	}
	return string(letters)
}

// Given is an input with its value.
type Given struct {
	Input row.Input
	Value Value
}

// Line writes a command line, which answers yes to any question.
func Line(command string, given []Given) trial.Line {
	line := trial.Line{Command: command, Stdin: "y\n", Files: map[string]string{}}
	for _, each := range given {
		switch name := each.Input.Name; {
		case each.Input.IsArgument():
			line.Args = append(line.Args, each.Value.Text)
		case each.Input.Kind != row.Switch:
			line.Args = append(line.Args, "--"+name+"="+each.Value.Text)
		case each.Value.Text == "true":
			line.Args = append(line.Args, "--"+name)
		default:
			line.Args = append(line.Args, "--no-"+name)
		}
		if each.Value.File != "" {
			line.Files[each.Value.Text] = each.Value.File
		}
	}
	return line
}

// PolicyFile is the name under which ForPolicy gives a policy.
const PolicyFile = "policy.json"

// ForPolicy adds what an IAM verb takes beside its resource.
func ForPolicy(line trial.Line, action row.Action, random *rand.Rand) trial.Line {
	switch member := "user:" + word(random) + "@example.com"; action {
	case row.AddBinding:
		return line.With("--member="+member, "--role="+[]string{stub.HeldRole, "roles/" + word(random)}[random.IntN(2)])
	case row.RemoveBinding:
		return line.With("--member="+stub.HeldMember, "--role="+stub.HeldRole)
	case row.SetPolicy:
		line.Files[PolicyFile] = `{"bindings":[{"members":["` + member + `"],"role":"roles/` + word(random) + `"}],"etag":"BwXhqDSs","version":1}`
		return line.With(PolicyFile)
	}
	return line
}

// Variable is the environment variable that sets a property.
func Variable(property string) string {
	return "CLOUDSDK_" + strings.ToUpper(strings.ReplaceAll(property, "/", "_"))
}
