package demo

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/idemtest/sim"
)

const (
	invoiceEvent = "invoice.paid"

	outageRequests = 60
)

// leaveIncidents causes five things that only an operator can settle: an outage, an unknown request, an
// unknown payment, a quarantined webhook and a dead letter. It returns once they all need attention. Call
// it once, and last: Stripe's lookups stay down.
func (d *demo) leaveIncidents(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, demoTimeout)
	defer cancel()
	b := d.backend
	for i := range outageRequests {
		d.post(ctx, "/shipments", fmt.Sprint("shipment-", firstOrder+i), func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "The carrier did not answer.", http.StatusBadGateway)
		})
	}
	err := errors.Join(
		d.loseRequest(ctx), b.losePayment(ctx),
		b.announce(ctx, "evt_payout", "payout", 17500), b.announce(ctx, "evt_payout", "payout", 1750),
		b.announce(ctx, "evt_invoice", "invoice", price))
	if err != nil {
		return err
	}
	return await(ctx, func() (bool, error) {
		requests, requestsErr := length(d.Guard.Unknown(ctx))
		payments, paymentsErr := length(d.Payments.Attention(ctx))
		webhooks, webhooksErr := length(d.Inbox.Attention(ctx))
		return requests > outageRequests && payments >= 1 && webhooks >= 2, errors.Join(requestsErr, paymentsErr, webhooksErr)
	})
}

// loseRequest kills a handler on a route that may not run twice.
func (d *demo) loseRequest(ctx context.Context) error {
	once := withIdem(d.Guard)
	once.protect = func(checkout http.Handler) http.Handler { return d.Guard.Require(checkout, idem.Route{}) }
	_, err := runCheckout(ctx, killedHandler, once, "1008")
	return err
}

// losePayment has Stripe charge, replay a 500 to every resend, and answer no lookup.
func (b *backend) losePayment(ctx context.Context) error {
	err := b.stripe.Script(
		sim.Fault{Kind: sim.SavedError, Operation: sim.OpCharge},
		sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusServiceUnavailable, Times: math.MaxInt32})
	if err == nil {
		_, err = b.pay(ctx, "1009", onStripe)
	}
	return err
}

// announce delivers a signed event, of a kind that the simulator lacks: that an object is paid.
func (b *backend) announce(ctx context.Context, id, object string, cents int64) error {
	now := time.Now().Unix()
	body := fmt.Sprintf(`{"id":%q,"type":"%[2]s.paid","created":%d,"data":{"object":{"id":"%[2]s_1","object":%[2]q,"amount":%[4]d,"currency":"usd","status":"paid"}}}`,
		id, object, now, cents)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.webhookURL, strings.NewReader(body))
	if err != nil {
		return err
	}
	mac := hmac.New(sha256.New, []byte(b.stripe.WebhookSecret))
	fmt.Fprintf(mac, "%d.%s", now, body)
	request.Header.Set("Stripe-Signature", fmt.Sprintf("t=%d,v1=%x", now, mac.Sum(nil)))
	return b.deliver(request)
}

func length[T any](records iter.Seq2[T, error]) (n int, err error) {
	for _, err := range records {
		if err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}
