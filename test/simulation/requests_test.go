package simulation

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// requests is the scenario of a guarded handler that charges a card. Two callers use the same keys.
type requests struct {
	*world
	account *account
	// resumable and declines are by the client's key.
	resumable, declines map[string]bool
	// providers is what the routes declare: with none, only the derived key knows the window.
	providers []string
	exchanges atomic.Int64
}

func newRequests(w *world, r rng) scenario {
	w.plan.mixedSettings = false
	s := &requests{world: w, account: w.open("a", pick(r, kinds...), false), resumable: map[string]bool{}, declines: map[string]bool{}}
	for _, key := range clientKeys {
		s.resumable[key] = r.chance(0.6)
		s.declines[key] = r.chance(0.2)
	}
	s.providers = pick(r, nil, []string{s.account.kind})
	return s
}

func (s *requests) boot(in *instance) {
	adapter, _ := s.account.connect(network{in, s.account})
	in.serve(idem.Config{Providers: s.providers}, func(w http.ResponseWriter, r *http.Request) { s.handle(in, adapter, w, r) })
}

func (s *requests) handle(in *instance, adapter provider.Adapter, w http.ResponseWriter, r *http.Request) {
	if !in.runs() {
		return
	}
	ctx, request := r.Context(), requestOf(r)
	run := checker.Run{
		Request: request, Span: since(time.Now()), Resumable: s.resumable[request.Key],
		Asked:    must(time.Parse(time.RFC3339Nano, r.Header.Get("X-Asked"))),
		Exchange: must(strconv.Atoi(r.Header.Get("X-Exchange"))), Payload: must(strconv.Atoi(r.FormValue("amount"))),
		Reference: must(idem.DownstreamReference(ctx, s.account.kind, "charge")),
		Keys:      map[string]string{},
	}
	for _, use := range [][2]string{{"mail", "receipt"}, {"mail", "invoice"}, {"sms", "receipt"}} {
		// A late run is refused a key that its provider may have forgotten.
		if key, err := idem.DownstreamKey(ctx, use[0], use[1]); err == nil {
			run.Keys[use[0]+" "+use[1]] = key
		}
	}
	s.record(func(h *checker.History) {
		run.ID = len(h.Runs) + 1
		h.Runs = append(h.Runs, run)
	})
	s.log("run", run.ID, "of", request, "starts on", in.name)

	own := s.rng("handler", request.Caller, request.Key)
	terms := s.account.subject.Pays
	if s.declines[request.Key] {
		terms = s.account.subject.Declines
	}
	time.Sleep(pick(own, 0, 0, 0, 40*time.Second))
	result := charge(ctx, adapter, terms, run.Reference, int64(run.Payload))
	status := http.StatusCreated
	switch {
	case result.Open:
		status = http.StatusBadGateway
	case result.Outcome == provider.Declined:
		status = http.StatusPaymentRequired
	case result.Outcome == provider.Rejected:
		status = http.StatusTooManyRequests
		run.Released = true
		idem.Release(ctx)
	}
	run.To = time.Now()
	s.record(func(h *checker.History) { h.Runs[run.ID-1] = run })
	s.log("run", run.ID, "ends as", result.Outcome)
	in.survives(own, s.plan.process, "at the handler's end")
	w.WriteHeader(status)
	fmt.Fprint(w, run.ID)
}

// charge goes through provider.Transport, with the adapter standing in for an SDK.
func charge(ctx context.Context, adapter provider.Adapter, terms provider.Terms, reference string, amount int64) provider.Result {
	terms.Money = usd(amount)
	op := &provider.Operation{Kind: provider.Charge, Reference: reference, Money: terms.Money, Began: time.Now()}
	op.Payment = provider.Payment{Terms: terms, Reference: reference, Created: op.Began}
	ctx, call := provider.Begin(ctx, "charge")
	_, _ = adapter.Send(ctx, op, must(adapter.Prepare(op))) // the call has the outcome
	return call.Result()
}

func (s *requests) step(r rng) {
	request := checker.Request{Caller: pick(r, "u1", "u1", "u2"), Key: pick(r, "k1", "k1", "k2")}
	for range 1 + r.IntN(3) {
		s.post(r, request, int(s.mayChange(r, 1000, 1500)), false)
		time.Sleep(pick(r, 0, time.Second, 35*time.Second))
	}
}

func (s *requests) post(r rng, request checker.Request, amount int, last bool) {
	in := s.anyInstance(r, (*instance).hasRoutes)
	x := checker.Exchange{Request: request, ID: int(s.exchanges.Add(1)), Payload: amount, Last: last}
	ctx, hangUp := context.WithTimeout(background, pick(r, time.Second, time.Hour, time.Hour))
	defer hangUp()
	began := time.Now()
	sent := newPost(ctx, request, amount)
	sent.Header.Set("X-Exchange", strconv.Itoa(x.ID))
	sent.Header.Set("X-Asked", began.Format(time.RFC3339Nano))
	response := httptest.NewRecorder()
	in.routes[s.resumable[request.Key]].ServeHTTP(response, sent)
	if !in.runs() {
		return
	}
	x.Span = since(began)
	x.Status = response.Code
	x.Run, _ = strconv.Atoi(response.Body.String()) // the guard's own answers name no run
	s.log(request, "asks for", amount, "and gets", x.Status, "from run", x.Run)
	s.record(func(h *checker.History) { h.Exchanges = append(h.Exchanges, x) })
}

// latestRuns returns the last run of each request.
func (s *requests) latestRuns() (runs []checker.Run) {
	s.record(func(h *checker.History) {
		for _, run := range slices.Backward(h.Runs) {
			if !slices.ContainsFunc(runs, func(later checker.Run) bool { return later.Request == run.Request }) {
				runs = append(runs, run)
			}
		}
	})
	return runs
}

func (s *requests) retryAll(last bool) {
	for _, run := range s.latestRuns() {
		s.post(s.rng("retry", run.Caller, run.Key), run.Request, run.Payload, last)
	}
}

func (s *requests) finish() {
	s.retryAll(true)
	for _, unknown := range s.unknown() {
		s.history.Unknown = append(s.history.Unknown, checker.Request{Caller: unknown.Caller, Key: unknown.Key})
	}
}
