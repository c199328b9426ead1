package shell

import (
	"strconv"
	"strings"
)

// getoptsState is the place within a word such as -abc.
type getoptsState struct{ offset int }

// nextOption is `getopts`.
func (s *shell) nextOption(call invocation) (status int) {
	if len(call.args) < 2 || !isName(call.args[1]) {
		s.refuse(oddGetopts)
	}
	letters, silent := strings.CutPrefix(call.args[0], ":")
	words, offset := s.params, max(s.getopts.offset, 1)
	if len(call.args) > 2 {
		words = call.args[2:]
	}
	index, _ := strconv.Atoi(s.value("OPTIND"))
	index = min(max(index, 1), len(words)+1)
	report := func(option string, argument *string, status int) int {
		s.trySet("OPTIND", strconv.Itoa(index))
		if s.getopts.offset = offset; argument != nil {
			s.trySet("OPTARG", *argument)
		} else {
			s.unset(invocation{args: []string{"OPTARG"}})
		}
		return max(status, statusIf(s.trySet(call.args[1], option)))
	}
	if index > len(words) || len(words[index-1]) <= offset || words[index-1][0] != '-' {
		offset = 0
		return report("?", nil, 1)
	}
	if words[index-1] == "--" {
		index++
		return report("?", nil, 1)
	}
	letter, rest := words[index-1][offset:offset+1], words[index-1][offset+1:]
	isKnown := letter != ":" && strings.Contains(letters, letter)
	takesValue := isKnown && strings.Contains(letters, letter+":")
	if offset++; rest == "" || takesValue {
		index, offset = index+1, 0
	}
	switch {
	case isKnown && !takesValue:
		return report(letter, nil, 0)
	case takesValue && rest != "":
		return report(letter, &rest, 0)
	case takesValue && index <= len(words):
		index++
		return report(letter, &words[index-2], 0)
	case silent && takesValue:
		return report(":", &letter, 0)
	case silent:
		return report("?", &letter, 0)
	}
	s.complain("the option -%s is unknown, or lacks its value", letter)
	return report("?", nil, 0)
}
