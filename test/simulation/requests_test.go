package simulation

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// requests is the story of a guarded handler that charges a card. Two callers use the same keys.
type requests struct {
	*world
	account *account
	// resumable and declines are by the client's key.
	resumable, declines map[string]bool
	// providers is what the routes declare: with none, only the derived key knows the window.
	providers []string
	exchanges atomic.Int64
}

func newRequests(w *world, r roll) story {
	s := &requests{world: w, account: w.open(r, "a", false), resumable: map[string]bool{}, declines: map[string]bool{}}
	for _, key := range []string{"k1", "k2"} {
		s.resumable[key], s.declines[key] = r.chance(0.6), r.chance(0.2)
	}
	s.providers = pick(r, nil, []string{s.account.kind})
	return s
}

func (s *requests) boot(in *instance) {
	caller := func(r *http.Request) (string, error) { return r.Header.Get("X-User"), nil }
	in.guard = must(idem.New(storeLink{in}, idem.Config{Caller: caller, Providers: s.providers, Logger: quiet}))
	adapter, _ := s.account.connect(network{in, s.account})
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.handle(in, adapter, w, r) })
	in.routes = map[bool]http.Handler{
		false: in.guard.Require(handler, idem.Route{}), true: in.guard.Require(handler, idem.Route{Resumable: true}),
	}
}

func (s *requests) handle(in *instance, adapter provider.Adapter, w http.ResponseWriter, r *http.Request) {
	if !in.runs() {
		return
	}
	ctx, request := r.Context(), checker.Request{Caller: r.Header.Get("X-User"), Key: r.Header.Get("Idempotency-Key")}
	run := checker.Run{
		Request: request, Span: since(time.Now()), Resumable: s.resumable[request.Key],
		Exchange: must(strconv.Atoi(r.Header.Get("X-Exchange"))), Payload: must(strconv.Atoi(r.FormValue("amount"))),
		Reference: must(idem.DownstreamReference(ctx, s.account.kind, "charge")),
		Keys: map[string]string{
			"mail receipt": must(idem.DownstreamKey(ctx, "mail", "receipt")), "mail invoice": must(idem.DownstreamKey(ctx, "mail", "invoice")),
			"sms receipt": must(idem.DownstreamKey(ctx, "sms", "receipt")),
		},
	}
	s.record(func(h *checker.History) { run.ID = len(h.Runs) + 1; h.Runs = append(h.Runs, run) })
	s.log("run", run.ID, "of", request, "starts on", in.name)

	terms, own := s.account.subject.Pays, s.roll("handler", request.Caller, request.Key)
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
		status, run.Released = http.StatusTooManyRequests, true
		idem.Release(ctx)
	}
	run.To = time.Now()
	s.record(func(h *checker.History) { h.Runs[run.ID-1] = run })
	s.log("run", run.ID, "ends as", result.Outcome)
	in.survives(own, s.processFaults, "at the handler's end")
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

func (s *requests) step(r roll) {
	request := checker.Request{Caller: pick(r, "u1", "u1", "u2"), Key: pick(r, "k1", "k1", "k2")}
	for range 1 + r.IntN(3) {
		s.post(r, request, pick(r, 1000, 1000, 1000, 1000, 1000, 1500), false)
		time.Sleep(pick(r, 0, time.Second, 35*time.Second))
	}
}

func (s *requests) post(r roll, request checker.Request, amount int, last bool) {
	in := s.anyInstance(r)
	x := checker.Exchange{Request: request, ID: int(s.exchanges.Add(1)), Payload: amount, Last: last}
	ctx, hangUp := context.WithTimeout(context.Background(), pick(r, time.Second, time.Hour, time.Hour))
	defer hangUp()
	sent := must(http.NewRequestWithContext(ctx, http.MethodPost, "http://shop.test/pay", strings.NewReader(fmt.Sprint("amount=", amount))))
	sent.Header = http.Header{
		"X-User": {request.Caller}, "Idempotency-Key": {request.Key}, "X-Exchange": {strconv.Itoa(x.ID)},
		"Content-Type": {"application/x-www-form-urlencoded"},
	}
	began, response := time.Now(), httptest.NewRecorder()
	in.routes[s.resumable[request.Key]].ServeHTTP(response, sent)
	if !in.runs() {
		return
	}
	x.Span, x.Status = since(began), response.Code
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
		s.post(s.roll("retry", run.Caller, run.Key), run.Request, run.Payload, last)
	}
}

func (s *requests) finish() {
	s.retryAll(true)
	for _, unknown := range s.unknown() {
		s.history.Unknown = append(s.history.Unknown, checker.Request{Caller: unknown.Caller, Key: unknown.Key})
	}
}
