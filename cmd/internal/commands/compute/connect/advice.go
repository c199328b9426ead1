package connect

import (
	"errors"

	"github.com/gcops/gcops/ops/iap"
	"github.com/gcops/gcops/ops/ssh"
)

// Advise words the way out of a failed login, or returns "".
func Advise(err error) string {
	switch {
	case errors.Is(err, iap.ErrNotAuthorized):
		return "It needs the role roles/iap.tunnelResourceAccessor."
	case errors.Is(err, iap.ErrNoAnswer):
		return "A firewall rule must let 35.235.240.0/20 reach that port, and a server must listen on it."
	case errors.Is(err, ssh.ErrUnreachable):
		return "A firewall rule must let this machine reach the SSH port. --tunnel-through-iap takes another way."
	case errors.Is(err, ssh.ErrKeyRefused):
		return "Most images refuse root; write USER@INSTANCE. `gcops compute instances get-serial-port-output` shows what the guest did with the key."
	case errors.Is(err, ssh.ErrHostKey):
		return "Another machine may be answering. If you know that the instance got new keys, remove its lines from " + knownHostsFile + "."
	case errors.Is(err, ssh.ErrBrokenKey):
		return "Restore it, or add --force-key-file-overwrite to make a new pair."
	case errors.Is(err, ssh.ErrDirectory):
		return "Add --recurse to copy a directory."
	default:
		return ""
	}
}
