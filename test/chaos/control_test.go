package chaos

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/idemtest/sim"
)

// Instances that each keep their own memory break the promises for real.
func TestTheCheckerCatchesInstancesThatShareNoStore(t *testing.T) {
	t.Parallel()
	l := newLoad(startCluster(t, "memory", 3))
	// Not every race goes wrong in every way, so it goes on until each has been seen.
	missing := []string{doubleCharge, doubledCall, overRefund, lostAck, doubledEffect}
	for turn := 0; len(missing) > 0 && turn < 200; turn++ {
		l.oneOfEach(t.Context())
		found := l.gather(t.Context()).check()
		missing = slices.DeleteFunc(missing, func(kind string) bool { return len(found[kind]) > 0 })
	}
	assert.Empty(t, missing)
}

// blameless is requests, a proxied charge, a payment, its refund and a webhook that all went right, through a restore.
func blameless() *evidence {
	payment, refund := record{"pay:1", "succeeded", "pi_1"}, record{"refund:1", "succeeded", "re_1"}
	return &evidence{
		movements:      []sim.Movement{{Kind: sim.Charge, Payment: "pi_1", Amount: 100}, {Kind: sim.Refund, ID: "re_1", Payment: "pi_1", Amount: 40}},
		runs:           map[string][]string{"once-1": {"a"}, "resume-2": {"b", "b"}, "once-3": {"c", "c"}},
		proxiedCharges: []sim.Movement{{Kind: sim.Charge, Payment: "pi_9", Amount: 300}},
		deliveries: []delivery{
			{"w1", "payment.succeeded", payment}, {"w1", "payment.succeeded", payment},
			{"w2", "refund.succeeded", refund}, {"w3", "stripe.payment_intent.succeeded", record{ID: "evt_1"}},
		},
		responses: map[string][]string{"once-1": {"run 1"}, "proxied-4": {`{"id":"pi_9"}`}},
		replays:   map[string]string{"once-1": "run 1", "proxied-4": `{"id":"pi_9"}`},
		records:   map[string][]record{"1/1": {payment}}, readBack: map[string]record{"1/1": payment},
		events: map[string]bool{"evt_1": true},
		loss:   loss{keys: map[string]bool{"once-3": true}, gone: []record{payment}, listed: map[string]bool{"pi_1": true}},
	}
}

func TestEachCheckCanFail(t *testing.T) {
	kinds := func(e *evidence) []string {
		return slices.Concat(slices.Collect(maps.Keys(e.check())), slices.Collect(maps.Keys(e.outstanding())))
	}
	assert.Empty(t, kinds(blameless()))
	move := func(m sim.Movement) func(*evidence) {
		return func(e *evidence) { e.movements = append(e.movements, m) }
	}
	for name, test := range map[string]struct {
		want  string
		spoil func(*evidence)
	}{
		"a second charge":              {doubleCharge, move(sim.Movement{Kind: sim.Charge, Payment: "pi_1", Amount: 100})},
		"a refund past the cap":        {overRefund, move(sim.Movement{Kind: sim.Refund, ID: "re_1", Payment: "pi_1", Amount: 61})},
		"a refund made again":          {doubledEffect, move(sim.Movement{Kind: sim.Refund, ID: "re_1", Payment: "pi_1", Amount: 40})},
		"a proxied charge made again":  {doubledCall, func(e *evidence) { e.proxiedCharges = slices.Repeat(e.proxiedCharges, 2) }},
		"a proxied charge never made":  {falseSuccess, func(e *evidence) { e.proxiedCharges = nil }},
		"a refusal":                    {falseRefusal, func(e *evidence) { e.refusals = []string{"proxied-5 got 409"} }},
		"a new origin after a restore": {doubledEffect, func(e *evidence) { e.runs["once-3"] = []string{"c", "d"} }},
		"a lost payment never listed":  {unlisted, func(e *evidence) { e.loss.listed = nil }},
		"a payout made again": {doubledEffect, func(e *evidence) {
			e.movements = append(e.movements, slices.Repeat([]sim.Movement{{Kind: sim.Payout, ID: "tr_1", Amount: 80}}, 2)...)
			e.deliveries = append(e.deliveries, delivery{"w4", "payout.succeeded", record{"payout:1", "succeeded", "tr_1"}})
		}},
		"a movement never told":  {undelivered, move(sim.Movement{Kind: sim.Charge, Payment: "pi_2", Amount: 200})},
		"the provider's own cap": {overRefund, func(e *evidence) { e.calls = []sim.Call{{Operation: "refund", Error: "more than is left"}} }},
		"a second run":           {doubledEffect, func(e *evidence) { e.runs["once-1"] = []string{"a", "a"} }},
		"a new origin":           {doubledEffect, func(e *evidence) { e.runs["resume-2"] = []string{"b", "c"} }},
		"another response":       {lostAck, func(e *evidence) { e.replays["once-1"] = "run 2" }},
		"a record gone":          {lostAck, func(e *evidence) { delete(e.readBack, "1/1") }},
		"a success taken back":   {lostAck, func(e *evidence) { e.readBack["1/1"] = record{"pay:1", "unknown", "pi_1"} }},
		"a webhook dropped":      {lostAck, func(e *evidence) { e.events["evt_2"] = true }},
		"a second webhook-id":    {doubledDelivery, func(e *evidence) { e.deliveries[1].WebhookID = "w4" }},
		"an event for nothing":   {falseSuccess, func(e *evidence) { e.movements = e.movements[:1] }},
		"a success for nothing": {falseSuccess, func(e *evidence) {
			e.records["1/1"][0].ProviderID = "pi_2"
			e.readBack["1/1"] = e.records["1/1"][0]
		}},
		"a record left open": {unsettled, func(e *evidence) {
			e.readBack["2/1"] = record{ID: "pay:2", Status: "unknown"}
			e.records["2/1"] = []record{e.readBack["2/1"]}
		}},
	} {
		e := blameless()
		test.spoil(e)
		assert.Equal(t, []string{test.want}, kinds(e), name)
	}
}
