package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// backendScenario is one failure between a shop and its providers.
type backendScenario struct {
	title, description string
	// refunds is how many are owed. One charge and one parcel always are.
	refunds int
	run     func(context.Context, *backendRun) (verdict step)
}

var backendScenarios = []backendScenario{reroute, refundRace, strayWebhooks}

func backendComparisons(without, with *backend) (comparisons []comparison) {
	for _, scenario := range backendScenarios {
		comparisons = append(comparisons, comparison{scenario.title, scenario.description, scenario.in(without), scenario.in(with)})
	}
	return comparisons
}

// backendRun is one order's run through a scenario on a back end. It keeps its first error.
type backendRun struct {
	*backend
	order string
	// The providers' records from before it do not count.
	earlier                     []sim.Movement
	earlierCalls, earlierEvents int

	steps []step
	err   error
}

func (scenario backendScenario) in(b *backend) func(context.Context, string) (column, error) {
	return func(ctx context.Context, order string) (column, error) {
		r := &backendRun{backend: b, order: order, earlier: b.movements(), earlierCalls: len(b.stripe.Calls()), earlierEvents: len(b.stripe.Events())}
		verdict := scenario.run(ctx, r)
		r.state(ctx)
		return column{r.steps, verdict, r.moved(sim.Charge), r.check(scenario.refunds)}, cmp.Or(context.Cause(ctx), r.err)
	}
}

func (r *backendRun) check(refunds int) (wrong error) {
	expect := func(what string, got, want int) {
		if got != want {
			wrong = errors.Join(wrong, fmt.Errorf("%s %d times", what, got))
		}
	}
	expect("the card was charged", len(r.moved(sim.Charge)), 1)
	expect("the order was refunded", len(r.moved(sim.Refund)), refunds)
	expect("the order was shipped", r.shipped(r.order), 1)
	return wrong
}

func (b *backend) movements() []sim.Movement {
	return slices.Concat(b.stripe.Ledger.Movements(), b.square.Ledger.Movements())
}

// moved reads both providers' ledgers.
func (r *backendRun) moved(kind sim.MovementKind) []sim.Movement {
	return slices.DeleteFunc(r.movements(), func(m sim.Movement) bool { return m.Kind != kind || slices.Contains(r.earlier, m) })
}

func (r *backendRun) keep(err error) { r.err = cmp.Or(r.err, err) }

// checked keeps the error of a call to the integration, and returns its text.
func (r *backendRun) checked(text string, err error) string {
	r.keep(err)
	return text
}

func (r *backendRun) note(label, text string) { r.steps = append(r.steps, step{label, text}) }

func (r *backendRun) state(ctx context.Context) orderState {
	state, err := r.finalState(ctx, r.order)
	r.keep(err)
	return state
}

// whileHeld makes a call whose reply Stripe holds back, from when the money has moved until
// meanwhile has returned.
func (r *backendRun) whileHeld(ctx context.Context, kind sim.MovementKind, call func() (string, error), meanwhile func()) string {
	r.keep(r.stripe.Script(sim.Fault{Kind: sim.Hang, Operation: string(kind)}))
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = call()
		done <- err
	}()
	r.keep(await(ctx, func() (bool, error) { return len(r.moved(kind)) > 0 || len(done) > 0, nil }))
	meanwhile()
	r.stripe.Resume()
	r.keep(<-done)
	return text
}

// webhook has Stripe deliver this order's event of a type.
func (r *backendRun) webhook(ctx context.Context, eventType string) {
	var events []sim.Event
	var i int
	r.keep(await(ctx, func() (bool, error) {
		events = r.stripe.Events()[r.earlierEvents:]
		i = slices.IndexFunc(events, func(event sim.Event) bool { return event.Type == eventType })
		return i >= 0, r.err
	}))
	if i < 0 {
		return
	}
	request, err := events[i].Request(ctx, r.webhookURL)
	if err == nil {
		err = r.deliver(request)
	}
	r.keep(err)
}
