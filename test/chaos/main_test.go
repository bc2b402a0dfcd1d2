// Package chaos runs the real binary under faults, overload and long use. The ordinary
// test run does a small part; make chaos, make overload and make soak do the rest.
package chaos

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/idem/idem/test/idemproc"
)

var full = flag.Bool("full", false, "run at full size, which takes minutes")

// patience bounds a wait for something that must happen. It covers several lost leases.
const patience = 3 * time.Minute

func TestMain(m *testing.M) {
	idemproc.Main(m)
	for _, table := range []*table{rateTable, burstTable, connectionTable} {
		fmt.Print(table)
	}
}

func onlyInFull(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
}
