package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
)

// Constraints refuse a second attempt and a refund over the cap, so no transaction waits for a read.
const (
	checkoutSchema = `
		CREATE TABLE held_orders (id text PRIMARY KEY);
		CREATE TABLE payments (id text PRIMARY KEY, amount bigint, refundable bigint CHECK (refundable >= 0), status text,
			request text, reference text UNIQUE, provider_id text UNIQUE);
		CREATE TABLE refunds (id text PRIMARY KEY, payment text, amount bigint, status text, request text,
			reference text UNIQUE, provider_id text UNIQUE);`

	holdOrder     = `INSERT INTO held_orders VALUES ($1)`
	beginPayment  = `INSERT INTO payments VALUES ($1, $2, 0, 'in_progress', $3, $4, NULL)`
	finishPayment = `UPDATE payments SET status = $2, provider_id = $3, refundable = amount WHERE id = $1`
	reserveRefund = `UPDATE payments SET refundable = refundable - $2 WHERE id = $1`
	beginRefund   = `INSERT INTO refunds VALUES ($1, $2, $3, 'in_progress', $4, $5, NULL)`
	finishRefund  = `UPDATE refunds SET status = $2, provider_id = $3 WHERE id = $1`
)

// textbookCheckout is what a team writes for itself. It keeps no history, and has no resolver.
type textbookCheckout struct {
	db     textbookDB
	outbox *jobQueue
	notes  notes
	stripe instant.Stripe
}

func textbookCheckoutOn(open textbookOpener) checkoutOpener {
	return func(s *fixture, handled handledEvents) (checkout, error) {
		db, err := open(s, checkoutSchema+jobSchema)
		if err != nil {
			return nil, err
		}
		outbox := newJobQueue(db)
		s.inBackground(outbox.worker("payload", handled))
		return textbookCheckout{db, outbox, s.notes, instant.Stripe{Echo: s.notes.member("metadata")}}, nil
	}
}

func (t textbookCheckout) pay(order string) error {
	reference := randomKey()
	form := t.encode(url.Values{"amount": {fmt.Sprint(instant.Amount)}, "currency": {"usd"}, "payment_method": {"pm_card_visa"}, "metadata[reference]": {reference}})
	if err := t.db.transact(bind(holdOrder, order), bind(beginPayment, order, instant.Amount, form, reference)); err != nil {
		return err
	}
	return t.callAndRecord("/v1/payment_intents", form, finishPayment, order)
}

func (t textbookCheckout) refund(order, refundCase string) error {
	reference := randomKey()
	form := t.encode(url.Values{"amount": {"1"}, "payment_intent": {order}, "metadata[reference]": {reference}})
	if err := t.db.transact(bind(reserveRefund, order, 1), bind(beginRefund, order+refundCase, order, 1, form, reference)); err != nil {
		return err
	}
	return t.callAndRecord("/v1/refunds", form, finishRefund, order+refundCase)
}

func (t textbookCheckout) encode(form url.Values) string {
	for name, text := range t.notes {
		form.Set("metadata["+name+"]", text)
	}
	return form.Encode()
}

type stripeReply struct{ ID, Status string }

func callStripe(stripe instant.Stripe, path, form string) (reply stripeReply, err error) {
	client := http.Client{Transport: stripe}
	response, err := client.Post("https://stripe.test"+path, "application/x-www-form-urlencoded", strings.NewReader(form))
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	err = json.NewDecoder(response.Body).Decode(&reply)
	return reply, err
}

func (t textbookCheckout) callAndRecord(path, form, finish, id string) error {
	reply, err := callStripe(t.stripe, path, form)
	if err != nil {
		return err
	}
	event, err := json.Marshal(map[string]string{"id": id, "status": reply.Status, "provider_id": reply.ID})
	if err != nil {
		return err
	}
	return t.outbox.add(string(event), bind(finish, id, reply.Status, reply.ID))
}
