// Package idemtest proves that a handler moves money once. One call of [Run] takes
// the real handler, with its real guard, through the faults that charge twice, and
// judges it by what a simulated provider saw.
package idemtest

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/scenario"
	"github.com/idem/idem/store"
)

// App is the application under test.
type App struct {
	// Provider returns a new simulator of the provider that the handler calls, such
	// as stripesim.New().
	Provider func() sim.Simulator
	// Start builds one instance of the application: its guard, on env.Store, around
	// its handler, which reaches the provider through env.Transport. It is called twice,
	// and the two instances take requests in turn.
	Start func(env Env) http.Handler
	// Request returns the request that a caller sends under a key, logged in as that
	// caller. Equal arguments must give equal requests, which must succeed.
	Request func(caller, key string) *http.Request
	// Changed, if set, is like Request, but asks for something else, such as another amount.
	// Under a key that Request has used, it must be refused.
	Changed func(caller, key string) *http.Request

	// Store is the application's own, such as the PostgreSQL store that pgstore.Tx needs. It
	// must hold no earlier test's records, since every new simulator gives out the same IDs.
	// The default is a new memory store.
	Store store.Database
	// Fulfilled, if set, returns how often the event handler has done its work so far, such as
	// the number of shipments. Every request must add the same, whatever goes wrong.
	Fulfilled func() int
	// WebhookURL, if set, is where the instances take the simulator's webhooks. Any host will do.
	WebhookURL string

	// Pause is the time between a crash and its retry, in which a timestamp in the
	// handler changes. The default is just over a second. Under testing/synctest a
	// long one costs nothing.
	Pause time.Duration
}

// Env is what an instance is built on.
type Env struct {
	// Store is [App.Store], in a wrapper that plays the crashes.
	Store store.Database
	// Transport reaches the simulator, whatever a URL's host. Use it as the Base of a
	// provider.Transport or of an adapter, or as an HTTP client's own.
	Transport http.RoundTripper
	// Go starts background work, such as the Run of a payment service or of an inbox. Its
	// context ends with the check, which waits for it to return.
	Go func(work func(context.Context))
}

// Run fails the test for each fault that [Check] finds.
func Run(t testing.TB, app App) {
	t.Helper()
	if err := Check(app); err != nil {
		t.Error("\n" + err.Error())
	}
}

// Check takes the application through retries, bursts, hang-ups, lost replies and crashes.
// Its error says what differed in each scenario that failed, and how to fix it.
//
// The route must be resumable, because no other is ever run again.
func Check(app App) error {
	if app.Provider == nil || app.Start == nil || app.Request == nil {
		return errors.New("idemtest: App needs Provider, Start and Request")
	}
	app.Pause = cmp.Or(app.Pause, 1100*time.Millisecond)
	f := startFixture(&app)
	defer f.stop()

	var failures []error
	for result := range scenario.Run(context.Background(), f.subject, scenario.Standard(f.scenarios()...)) {
		if result.Failure != nil {
			failures = append(failures, errors.New(result.Name+":\n"+result.Failure.Explain("    ", fixes[result.Failure.Cause])))
		}
		// A test that passes must have tested all that it asked for.
		if result.Skipped != "" && result.Name == scenario.ChangedBody.Name && app.Changed != nil && len(failures) == 0 {
			failures = append(failures, errors.New(result.Name+": App.Changed must succeed by itself, but "+result.Skipped.Error()))
		}
	}
	return errors.Join(failures...)
}
