// Package idemtest proves that a handler moves money once. One call of [Run] takes
// the real handler, with its real guard, through the faults that charge twice, and
// judges it by what a simulated provider saw.
package idemtest

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/store"
)

// App is the application under test.
type App struct {
	// Provider returns a new simulator of the provider that the handler calls, such
	// as stripesim.New().
	Provider func() sim.Simulator
	// Start builds one instance of the application: its guard, on env.Store, around
	// its handler, which reaches the provider through env.Transport.
	Start func(env Env) http.Handler
	// Request returns the request that a caller sends under a key, logged in as that
	// caller. Equal arguments must give equal requests, which must succeed.
	Request func(caller, key string) *http.Request

	// Pause is the time between a crash and its retry, in which a timestamp in the
	// handler changes. The default is just over a second. Under testing/synctest a
	// long one costs nothing.
	Pause time.Duration
}

// Env is what an instance is built on.
type Env struct {
	Store store.Store
	// Transport reaches the simulator, whatever a URL's host. Use it as the Base of a
	// provider.Transport, or as an HTTP client's own.
	Transport http.RoundTripper
}

// Run fails the test for each fault that [Check] finds.
func Run(t testing.TB, app App) {
	t.Helper()
	if err := Check(app); err != nil {
		t.Error("\n" + err.Error())
	}
}

// Check runs four scenarios, each on a new store and a new simulator: a retry after
// a lost response, a takeover after a crash, two callers with one key, and two
// operations. Its error says what differed in each, and how to fix it.
//
// The route must be resumable, because no other is ever run again.
func Check(app App) error {
	if app.Provider == nil || app.Start == nil || app.Request == nil {
		return errors.New("idemtest: App needs Provider, Start and Request")
	}
	app.Pause = cmp.Or(app.Pause, 1100*time.Millisecond)
	var faults []error
	for _, s := range scenarios {
		stage := newStage(&app, s.key)
		if fault := s.play(stage); fault != nil {
			faults = append(faults, fmt.Errorf("%s: %w", s.name, fault))
		}
		stage.close()
	}
	return errors.Join(faults...)
}

// fault is what went wrong, and what to do about it.
type fault struct{ fix, saw string }

func (f *fault) Error() string { return f.saw + "\n    Fix: " + f.fix }
