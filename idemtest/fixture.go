package idemtest

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/internal/scenario"
	"github.com/idem/idem/store/memstore"
)

const (
	firstCaller, secondCaller = "caller-1", "caller-2"

	patience = 30 * time.Second
)

// fixture is two instances of the application, with their store and their provider.
type fixture struct {
	app       *App
	subject   scenario.Subject
	store     *crashingStore
	provider  sim.Simulator
	instances [2]http.Handler
	// stop ends the background work, and closes what the fixture opened.
	stop func()

	// hasWorkers says that an instance has started background work, so that events are handled.
	hasWorkers atomic.Bool
	// fulfilledPerRequest is what a request that nothing disturbs adds to App.Fulfilled.
	fulfilledPerRequest int

	mu       sync.Mutex
	requests int
}

func startFixture(app *App) *fixture {
	f := &fixture{app: app, store: &crashingStore{Database: app.Store}, provider: app.Provider()}
	var memory *memstore.Store
	if app.Store == nil {
		memory = memstore.New(memstore.Config{})
		f.store.Database = memory
	}
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	f.stop = func() {
		cancel()
		workers.Wait()
		if memory != nil {
			_ = memory.Close() // It has nothing to flush.
		}
	}

	env := Env{Store: f.store.asGiven(), Transport: sim.Transport(f.provider), Go: func(work func(context.Context)) {
		f.hasWorkers.Store(true)
		workers.Go(func() { work(ctx) })
	}}
	for i := range f.instances {
		f.instances[i] = app.Start(env)
	}
	if app.WebhookURL != "" {
		f.provider.State().SendWebhooksTo(app.WebhookURL, sim.Transport(f.instances[0]))
	}
	f.subject = scenario.Subject{
		Send:      f.send,
		Settle:    f.awaitFirstTries,
		Simulator: &scenario.Simulator{Origin: "http://simulator.test", Client: &http.Client{Transport: sim.Transport(sim.WithControl(f.provider))}},
		// The takeover finds a key that changes between runs, so no SDK's retries need to be waited out.
		LostReplies: 1,
		// An event that has failed all through the pause waits about as long again for its next try.
		Patience: patience + 2*app.Pause,
	}
	if app.Changed == nil {
		f.subject.Skip = map[*scenario.Scenario]string{scenario.ChangedBody: "App.Changed is not set"}
	}
	return f
}

func (f *fixture) send(ctx context.Context, r scenario.Request) (scenario.Response, error) {
	instance, request := f.prepare(r)
	// The request's own context may carry its login.
	connection, hangUp := context.WithCancel(request.Context())
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	recorder := httptest.NewRecorder()
	instance.ServeHTTP(recorder, request.WithContext(connection))
	return scenario.Response{Status: recorder.Code, Header: recorder.Header(), Body: recorder.Body.String()}, nil
}

// prepare builds one request at a time, so that App.Request needs no lock.
func (f *fixture) prepare(r scenario.Request) (instance http.Handler, request *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	build, caller := f.app.Request, firstCaller
	if r.Changed {
		build = f.app.Changed
	}
	if r.OtherCaller {
		caller = secondCaller
	}
	f.requests++
	return f.instances[f.requests%len(f.instances)], build(caller, r.Key)
}
