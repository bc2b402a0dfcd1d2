// Package catalog lists the built-in providers. The binary's settings, key windows, reports and
// simulators, and the tests that run on every provider, all come from this one list.
package catalog

import (
	"slices"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/adyensim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/idemtest/sim/paypalsim"
	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/provider/idemadyen"
	"github.com/idem/idem/provider/idemcustom"
	"github.com/idem/idem/provider/idemflutterwave"
	"github.com/idem/idem/provider/idemhmac"
	"github.com/idem/idem/provider/idempaypal"
	"github.com/idem/idem/provider/idemsquare"
	"github.com/idem/idem/provider/idemstandard"
	"github.com/idem/idem/provider/idemstripe"
)

// Entry is a provider, and its simulator if it has one.
type Entry struct {
	descriptor.Provider
	Simulator *sim.Descriptor
}

// All is the list. Adding a provider adds a line here.
var All = []Entry{
	{idemstripe.Descriptor(), new(stripesim.Descriptor())},
	{idemadyen.Descriptor(), new(adyensim.Descriptor())},
	{idempaypal.Descriptor(), new(paypalsim.Descriptor())},
	{idemsquare.Descriptor(), new(squaresim.Descriptor())},
	{idemflutterwave.Descriptor(), new(flutterwavesim.Descriptor())},
	{idemcustom.Descriptor(), nil},
	{idemstandard.Descriptor(), nil},
	{idemhmac.Descriptor(), nil},
}

// Find returns the entry of a kind.
func Find(kind string) (Entry, bool) {
	i := slices.IndexFunc(All, func(e Entry) bool { return e.Kind == kind })
	if i < 0 {
		return Entry{}, false
	}
	return All[i], true
}

// Simulated returns the kinds that have a simulator.
func Simulated() []string {
	var kinds []string
	for _, e := range All {
		if e.Simulator != nil {
			kinds = append(kinds, e.Kind)
		}
	}
	return kinds
}
