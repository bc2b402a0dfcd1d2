// Missing says which tests were skipped for want of a program, which go test
// does not show.
package main

import (
	"fmt"
	"strings"

	"github.com/idem/idem/test/testserver"
)

func main() {
	var missing []string
	for _, program := range testserver.Programs {
		if _, err := testserver.Find(program); err != nil {
			missing = append(missing, program)
		}
	}
	if len(missing) > 0 {
		fmt.Printf("Skipped the tests that need %s. To run them too:\n  %s\n", strings.Join(missing, ", "), testserver.InstallCommand())
	}
}
