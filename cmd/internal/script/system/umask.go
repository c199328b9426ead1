package system

import "sync"

// Umask holds the permissions that new files go without.
type Umask int

// A process has one umask, though each command that runs in it may want another.
var umasks struct {
	sync.Mutex
	holders map[Umask]int
}

// OwnUmask is the one that the process started with.
var OwnUmask = sync.OnceValue(func() Umask {
	own := swapUmask(0o077)
	swapUmask(own)
	return own
})

// Hold applies the umask until it is released. While several are held, a new file is as private as any of them asks.
func (u Umask) Hold() (release func()) {
	u.count(1)
	return func() { u.count(-1) }
}

func (u Umask) count(change int) {
	own := OwnUmask()
	umasks.Lock()
	defer umasks.Unlock()
	if umasks.holders == nil {
		umasks.holders = map[Umask]int{}
	}
	if umasks.holders[u] += change; umasks.holders[u] == 0 {
		delete(umasks.holders, u)
	}
	var all Umask
	for held := range umasks.holders {
		all |= held
	}
	if len(umasks.holders) == 0 {
		all = own
	}
	swapUmask(all)
}
