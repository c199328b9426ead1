package host

import "os"

// inheritOwner has nothing to do: a new file takes its rights from its folder.
func inheritOwner(*os.File, string) error { return nil }

// BelongsToAnother is never so, for the same reason.
func BelongsToAnother(string) bool { return false }
