package shell

// count is the one number that shift, exit and their kin take.
func (s *shell) count(call invocation, otherwise int) (number int, ok bool) {
	if len(call.args) == 0 {
		return otherwise, true
	}
	value, err := parseNumber(call.args[0])
	if err != nil && call.args[0] != "--" {
		s.complain("%q is not a whole number", call.args[0])
		return 0, false
	}
	if err != nil || len(call.args) > 1 {
		s.refuse(severalNumbers)
	}
	return int(value), true
}

func (s *shell) leaveLoops(call invocation, continues bool) (status int) {
	levels, _ := s.count(call, 1)
	if levels < 1 || s.loops == 0 {
		s.refuse(strayJump)
	}
	s.jump = jump{loops: min(levels, s.loops), continues: continues}
	return 0
}

// finalStatus is that of an exit or a return.
func (s *shell) finalStatus(call invocation, otherwise int) int {
	status, ok := s.count(call, otherwise)
	if !ok {
		return 2
	}
	return status & 0xFF
}

func (s *shell) leaveFunction(call invocation) (status int) {
	if !s.returnable {
		s.refuse(strayReturn)
	}
	status = s.finalStatus(call, s.status)
	s.jump.returns = true
	return status
}

func (s *shell) exit(call invocation) int {
	if s.trapped != nil && s.failedAt == 0 {
		panic(exited{s.finalStatus(call, *s.trapped)})
	}
	panic(exited{s.finalStatus(call, s.status)})
}

func (s *shell) shift(call invocation) (status int) {
	count, ok := s.count(call, 1)
	if !ok || count < 0 || count > len(s.params) {
		return 1
	}
	s.params = s.params[count:]
	return 0
}

func (s *shell) exec(call invocation) (status int) {
	if len(call.args) == 0 {
		s.refuse("this form of `exec`")
	}
	isFound := s.Host.Provides(call.args[0]) || s.findProgram(call.args[0]) != ""
	if isFound { // the program takes the shell's place
		clear(s.traps)
	}
	panic(exited{s.runProgram(call.args)})
}
