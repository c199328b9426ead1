package keypath

import "fmt"

// These limits are far above real use. They keep a short expression from asking for a great deal.
const (
	MaxExpression = 128 << 10 // bytes in one expression
	MaxDepth      = 64        // parts of a key, transforms in a chain, nested parentheses
	MaxWidth      = 10_000    // any width, padding or precision
	MaxResult     = 4 << 20   // bytes that transforms may make of one row
)

// CheckSize refuses a result that is over the limit.
func CheckSize(bytes int) error {
	if bytes > MaxResult {
		return fmt.Errorf("the result is larger than the limit of %d MiB", MaxResult>>20)
	}
	return nil
}
