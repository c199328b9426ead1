package commands

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gcops/gcops/cmd/internal/cli"
)

// expandArgv puts the words of a JSON array in place of `--argv ARRAY`.
func expandArgv(args []string) ([]string, error) {
	i := slices.IndexFunc(args, func(arg string) bool { return arg == "--argv" || arg == "--" })
	if i < 0 || args[i] == "--" {
		return args, nil
	}
	if i+1 == len(args) {
		return nil, cli.Usagef(`the array is missing: gcops --argv '["compute", "instances", "list"]'`)
	}
	words, err := parseArgv(args[i+1])
	return slices.Concat(args[:i], words, args[i+2:]), err
}

// parseArgv quotes nothing in its errors, since a word may be sensitive.
func parseArgv(text string) ([]string, error) {
	text = strings.TrimPrefix(text, "\uFEFF")
	array := gjson.Parse(text)
	if !array.IsArray() || !gjson.Valid(text) {
		return nil, cli.Usagef("this is not a JSON array; in Terraform, write command = jsonencode([...])")
	}
	var words []string
	for i, item := range array.Array() {
		word, ok := scalar(item)
		if !ok {
			return nil, cli.Usagef("item %d is null or nested, where text belongs; check for an unset variable, or use flatten()", i+1)
		}
		words = append(words, word)
	}
	if len(words) > 0 && (words[0] == "gcloud" || words[0] == Root.Name) {
		words = words[1:]
	}
	return words, nil
}

// scalar is a string's text, or a number or boolean as it is written.
func scalar(value gjson.Result) (text string, ok bool) {
	if value.Type == gjson.String {
		return value.Str, true
	}
	return value.Raw, value.Type != gjson.Null && value.Type != gjson.JSON
}
