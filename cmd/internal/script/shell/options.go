package shell

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gcops/gcops/cmd/internal/script/system"
)

type options struct {
	allexport, errexit, errtrace, noglob, nounset, pipefail, xtrace bool // of set
	inheritErrexit, nullglob                                        bool // of shopt
}

// called is nil for an option of `set` that this shell lacks.
func (o *options) called(name string) *bool {
	return map[string]*bool{
		"a": &o.allexport, "e": &o.errexit, "E": &o.errtrace, "f": &o.noglob, "u": &o.nounset, "x": &o.xtrace,
		"o allexport": &o.allexport, "o errexit": &o.errexit, "o errtrace": &o.errtrace, "o noglob": &o.noglob,
		"o nounset": &o.nounset, "o pipefail": &o.pipefail, "o xtrace": &o.xtrace,
	}[name]
}

// apply reads the words of `set`. The parameters are nil if they stay as they are.
func (o *options) apply(args []string) (params []string, lack string) {
	if len(args) == 0 {
		return nil, "the listing of variables"
	}
	for len(args) > 0 && args[0] != "" && (args[0][0] == '-' || args[0][0] == '+') {
		sign, letters := args[0][:1], args[0][1:]
		if args = args[1:]; sign+letters == "--" {
			return append([]string{}, args...), ""
		}
		for _, letter := range cmp.Or(letters, " ") {
			name := string(letter)
			if name == "o" && len(args) > 0 {
				name, args = "o "+args[0], args[1:]
			}
			if o.called(name) == nil {
				return nil, "`set " + sign + name + "`"
			}
			*o.called(name) = sign == "-"
		}
	}
	return append(params, args...), ""
}

func (s *shell) setOptions(call invocation) (status int) {
	params, lack := s.options.apply(call.args)
	if lack != "" {
		s.refuse(lack)
	}
	if params != nil {
		s.params, s.hasSetParams = params, true
	}
	return 0
}

func (o *options) applyShopt(call invocation) (lack string) {
	if call.has('s') == call.has('u') || len(call.args) == 0 {
		return "the listing of `shopt`"
	}
	for _, name := range call.args {
		option := map[string]*bool{"inherit_errexit": &o.inheritErrexit, "nullglob": &o.nullglob}[name]
		if option == nil {
			return "`shopt " + name + "`"
		}
		*option = call.has('s')
	}
	return ""
}

func (s *shell) shopt(call invocation) (status int) {
	if lack := s.options.applyShopt(call); lack != "" {
		s.refuse(lack)
	}
	return 0
}

func parseUmask(args []string) (mask system.Umask, ok bool) {
	number, err := strconv.ParseUint(strings.Join(args, " "), 8, 9)
	return system.Umask(number), err == nil
}

func (s *shell) setUmask(call invocation) (status int) {
	if len(call.args) == 0 {
		return s.print(fmt.Sprintf("%04o\n", s.umask))
	}
	mask, ok := parseUmask(call.args)
	if !ok {
		s.refuse(symbolicUmask)
	}
	s.umask = mask
	return 0
}
