package configuration

import "maps"

const (
	maxWays  = 200
	maxSteps = 50000 // on one way; it also ends a value that refers to itself
)

// fork is a condition that only a plan can decide, or the items of a for_each.
type fork struct {
	scope *scope
	text  string
}

type branch struct {
	fork
	index int
}

// way is one evaluation's choice at each fork: the first branch, unless it is told otherwise.
type way struct {
	chosen map[fork]int
	others []branch // that it passed by
	steps  int
	known  map[name]result

	assumed bool // a root module's variable went into the value at hand, and a run may set it otherwise
	blind   bool // the block's count is 0, so the empty variables that it would use mean nothing
}

type result struct {
	value   value
	assumed bool
}

func newWay(chosen map[fork]int) *way { return &way{chosen: chosen, known: map[name]result{}} }

// name is a local value or a variable.
type name struct {
	scope      *scope
	kind, text string
}

func (w *way) choose(at fork, branches int) int {
	for index := 1; index < branches; index++ {
		w.others = append(w.others, branch{at, index})
	}
	return min(w.chosen[at], branches-1)
}

// apart evaluates a value, and tells whether that one rests on an assumption.
func (w *way) apart(evaluate func() value) result {
	outer := w.assumed
	defer func() { w.assumed = outer }()
	w.assumed = false
	found := evaluate()
	return result{found, w.assumed}
}

func (w *way) spend(steps int) bool {
	w.steps += steps
	return w.steps <= maxSteps
}

// everyBranch evaluates until each branch of each fork has been taken once, and tells whether it got that far.
// Every combination of them would be too many.
func everyBranch(evaluate func(*way)) (complete bool) {
	queue, queued := []map[fork]int{{}}, map[branch]bool{}
	for i := 0; i < len(queue); i++ {
		w := newWay(queue[i])
		if evaluate(w); i == maxWays || w.steps > maxSteps {
			return false
		}
		for _, other := range w.others {
			if !queued[other] {
				next := maps.Clone(w.chosen)
				next[other.fork], queued[other] = other.index, true
				queue = append(queue, next)
			}
		}
	}
	return true
}
