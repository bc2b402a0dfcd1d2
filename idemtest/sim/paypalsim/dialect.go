package paypalsim

import (
	"net/http"
	"time"

	"github.com/idem/idem/idemtest/sim"
)

const (
	keyHeader      = "PayPal-Request-Id"
	maxKey         = 108
	day            = 24 * time.Hour
	ordersWindow   = 6 * time.Hour
	paymentsWindow = 45 * day
)

// dialect is PayPal's rules for request IDs.
type dialect struct{ s *PayPal }

func (dialect) Window(call sim.Call) time.Duration {
	if call.Operation == sim.OpCharge || call.Operation == sim.OpContinue {
		return ordersWindow
	}
	return paymentsWindow
}

// InUse answers on every endpoint as PayPal is known to on refunds and voids.
func (dialect) InUse(sim.Call) sim.Reply { return inProgress() }

// Repeat shows the present state of what the first call made. Unconfirmed: it does
// so in silence even if the body or the endpoint has changed.
func (d dialect) Repeat(call, _ sim.Call, saved sim.Reply) sim.Reply {
	if saved.Status != http.StatusOK && saved.Status != http.StatusCreated {
		return saved
	}
	d.s.mu.Lock()
	defer d.s.mu.Unlock()
	return d.s.replays[call.Key]()
}

func (dialect) Failure(status int) sim.Reply { return failure(status) }

// answer replies to a write with the object that it made, and prepares its replays.
func (s *PayPal) answer(req *request, status int, made interface{ view() resource }) sim.Reply {
	whole := req.whole
	show := func(status int) sim.Reply {
		v := made.view()
		if !whole {
			v = resource{ID: v.ID, Status: v.Status, Links: v.Links}
		}
		return sim.JSON(status, v)
	}
	if req.Key != "" {
		s.replays[req.Key] = func() sim.Reply { return show(http.StatusOK) }
	}
	return show(status)
}
