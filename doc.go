// Package idem makes a request take effect once, however often it is sent.
//
// A [Guard] claims each Idempotency-Key before the handler runs, stores the
// response before the client sees it, and replays it to every retry:
//
//	guard, err := idem.New(st, idem.Config{Caller: userID})
//	mux.Handle("POST /payments", guard.Require(pay, idem.Route{Resumable: true}))
//
// Inside a handler, [DownstreamKey] gives the key to send on to a payment
// provider. It is the same on every run of the request, so a run that follows a
// crash does not charge again. [Do] offers the same contract to queue consumers
// and jobs.
//
// When a run ends and nobody saw how, the guard does not guess. A [Route] that
// is resumable lets a retry take over. Any other answers 409 until an operator
// calls [Guard.Resolve].
//
// Records live in a store: see the packages under store/.
package idem
