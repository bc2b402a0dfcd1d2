package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/idem/idem/idemtest/sim"
)

// officeScene is one mishap between a shop and its providers.
type officeScene struct {
	title, story string
	// refunds is how many are owed. One charge and one parcel always are.
	refunds int
	play    func(context.Context, *errand) (verdict step)
}

var officeScenes = []officeScene{reroute, refundRace, strayWebhooks}

func officeActs(without, with *office) (acts []act) {
	for _, scene := range officeScenes {
		acts = append(acts, act{scene.title, scene.story, scene.in(without), scene.in(with)})
	}
	return acts
}

// errand is one order's way through an office. It keeps its first error.
type errand struct {
	*office
	order string
	// The providers' records from before it do not count.
	earlier                     []sim.Movement
	earlierCalls, earlierEvents int

	steps []step
	err   error
}

func (scene officeScene) in(o *office) func(context.Context, string) (column, error) {
	return func(ctx context.Context, order string) (column, error) {
		e := &errand{office: o, order: order, earlier: o.movements(), earlierCalls: len(o.stripe.Calls()), earlierEvents: len(o.stripe.Events())}
		verdict := scene.play(ctx, e)
		e.belief(ctx)
		return column{e.steps, verdict, e.moved(sim.Charge), e.check(scene.refunds)}, cmp.Or(context.Cause(ctx), e.err)
	}
}

func (e *errand) check(refunds int) (wrong error) {
	expect := func(what string, got, want int) {
		if got != want {
			wrong = errors.Join(wrong, fmt.Errorf("%s %d times", what, got))
		}
	}
	expect("the card was charged", len(e.moved(sim.Charge)), 1)
	expect("the order was refunded", len(e.moved(sim.Refund)), refunds)
	expect("the order was shipped", e.shipped(e.order), 1)
	return wrong
}

func (o *office) movements() []sim.Movement {
	return slices.Concat(o.stripe.Ledger.Movements(), o.square.Ledger.Movements())
}

// moved reads both providers' ledgers.
func (e *errand) moved(kind sim.MovementKind) []sim.Movement {
	return slices.DeleteFunc(e.movements(), func(m sim.Movement) bool { return m.Kind != kind || slices.Contains(e.earlier, m) })
}

func (e *errand) keep(err error) { e.err = cmp.Or(e.err, err) }

// learnt keeps the error of a call to the till.
func (e *errand) learnt(text string, err error) string {
	e.keep(err)
	return text
}

func (e *errand) note(label, text string) { e.steps = append(e.steps, step{label, text}) }

func (e *errand) belief(ctx context.Context) belief {
	b, err := e.settled(ctx, e.order)
	e.keep(err)
	return b
}

// whileHeld makes a call whose reply Stripe holds back, from when the money has moved until
// meanwhile has returned.
func (e *errand) whileHeld(ctx context.Context, kind sim.MovementKind, call func() (string, error), meanwhile func()) string {
	e.keep(e.stripe.Script(sim.Fault{Kind: sim.Hang, Operation: string(kind)}))
	var text string
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = call()
		done <- err
	}()
	e.keep(await(ctx, func() (bool, error) { return len(e.moved(kind)) > 0 || len(done) > 0, nil }))
	meanwhile()
	e.stripe.Resume()
	e.keep(<-done)
	return text
}

// webhook has Stripe deliver this order's event of a type.
func (e *errand) webhook(ctx context.Context, eventType string) {
	var events []sim.Event
	var i int
	e.keep(await(ctx, func() (bool, error) {
		events = e.stripe.Events()[e.earlierEvents:]
		i = slices.IndexFunc(events, func(event sim.Event) bool { return event.Type == eventType })
		return i >= 0, e.err
	}))
	if i < 0 {
		return
	}
	request, err := events[i].Request(ctx, e.webhookURL)
	if err == nil {
		err = e.deliver(request)
	}
	e.keep(err)
}
