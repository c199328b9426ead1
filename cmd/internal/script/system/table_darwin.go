package system

import "golang.org/x/sys/unix"

func processTable() (table []entry) {
	const zombie = 5
	all, _ := unix.SysctlKinfoProcSlice("kern.proc.all")
	for _, each := range all {
		if each.Proc.P_stat != zombie {
			table = append(table, entry{int(each.Proc.P_pid), int(each.Eproc.Ppid), int(each.Eproc.Pgid)})
		}
	}
	return table
}
