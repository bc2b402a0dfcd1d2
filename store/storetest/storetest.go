// Package storetest checks an implementation against the contract of package
// store. Every store runs the same suite:
//
//	func TestContract(t *testing.T) {
//		storetest.Run(t, func(t *testing.T) store.Store { return openEmpty(t) })
//	}
//
// The suite reads time only from the store's own clock, and waits by polling it.
package storetest

import (
	"slices"
	"testing"

	"github.com/idem/idem/store"
)

type check struct {
	name string
	run  func(*subject)
}

var storeChecks = slices.Concat(putChecks, valueChecks, timeChecks, raceChecks, listChecks, countChecks, rewriteChecks,
	[]check{{"Linearizable", linearizable}})

var databaseChecks = slices.Concat(commitChecks, leaseChecks)

// Run runs the suite as subtests of t, one at a time. Each calls open for an
// empty store, which open should close with [testing.T.Cleanup]. The tests of
// Commit and Lease are skipped unless the store is a [store.Database].
func Run(t *testing.T, open func(t *testing.T) store.Store) {
	for _, c := range storeChecks {
		t.Run(c.name, func(t *testing.T) { c.run(newSubject(t, open(t))) })
	}
	for _, c := range databaseChecks {
		t.Run(c.name, func(t *testing.T) {
			s := newSubject(t, open(t))
			if s.db == nil {
				t.Skip("the store is not a Database")
			}
			c.run(s)
		})
	}
}
