package frontend

import "fmt"

// lower makes the IR of the checked module.
func (t *translator) lower() error {
	return fmt.Errorf("%w: no target is built in", ErrUnsupported)
}
