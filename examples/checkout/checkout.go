package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/jackc/pgx/v5"

	"github.com/idem/idem"
	"github.com/idem/idem/event"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store/pgstore"
)

// Shipments have no unique column, to show that it is idem that keeps them single.
const schema = `
	CREATE TABLE IF NOT EXISTS orders    (id text PRIMARY KEY, customer text NOT NULL, item text NOT NULL);
	CREATE TABLE IF NOT EXISTS shipments (order_id text NOT NULL, item text NOT NULL)`

var prices = map[string]int64{"mug": 1200, "teapot": 4500}

// paymentOf names an order's payment. This shop makes one attempt for each order.
func paymentOf(order string) payment.ID {
	return payment.ID{Merchant: "shop", Order: order, Attempt: "1"}
}

// checkout stores an order and starts its payment. The row commits with the response.
func (s *shop) checkout(w http.ResponseWriter, r *http.Request) {
	item, card := r.FormValue("item"), r.FormValue("payment_method")
	if prices[item] == 0 || card == "" {
		http.Error(w, "send an item, mug or teapot, and a payment_method", http.StatusBadRequest)
		return
	}
	order, err := s.placeOrder(r.Context(), r.Header.Get(customerHeader), item, card)
	if err != nil {
		fail(w, err)
		return
	}
	http.Redirect(w, r, "/orders/"+order, http.StatusSeeOther)
}

func (s *shop) placeOrder(ctx context.Context, customer, item, card string) (order string, err error) {
	// Every run of this request gets the same reference, and so pays the same order.
	order, err = idem.DownstreamReference(ctx, "shop", "order")
	if err != nil {
		return "", err
	}
	tx, err := pgstore.Tx(ctx)
	if err != nil {
		return "", err
	}
	// A payment that is refused as bad input leaves no order. After Commit, Rollback does nothing.
	defer func() { _ = tx.Rollback(ctx) }()
	_, err = tx.Exec(ctx, "INSERT INTO orders (id, customer, item) VALUES ($1, $2, $3)", order, customer, item)
	if err != nil {
		return "", err
	}
	// A decline or a lost reply is no error. It is a status, which the order's page shows.
	_, err = s.payments.Pay(ctx, paymentOf(order), payment.Request{Provider: "stripe", Terms: provider.Terms{
		Money:      provider.Money{Amount: prices[item], Currency: "USD"},
		Instrument: card,
		ReturnURL:  s.url + "/orders/" + order + "/return",
	}})
	if err != nil {
		return "", err
	}
	return order, tx.Commit(ctx)
}

// showOrder tells the customer how the payment stands, or sends them to their bank for 3-D Secure.
func (s *shop) showOrder(w http.ResponseWriter, r *http.Request) {
	paid, err := s.payments.Get(r.Context(), paymentOf(r.PathValue("order")))
	if err != nil {
		fail(w, err)
		return
	}
	switch paid.Status {
	case payment.RequiresAction:
		http.Redirect(w, r, paid.Action.URL, http.StatusSeeOther)
	case payment.Succeeded:
		fmt.Fprintln(w, "Paid. Your order is on its way.")
	case payment.Failed, payment.Canceled, payment.Reversed:
		http.Error(w, "The payment did not go through.", http.StatusPaymentRequired)
	default:
		w.Header().Set("Refresh", "2")
		w.WriteHeader(http.StatusAccepted)
		fmt.Fprintln(w, "Waiting for your bank. Do not pay again.")
	}
}

// returnFromBank finishes 3-D Secure. If the customer never comes back, a webhook does the same.
func (s *shop) returnFromBank(w http.ResponseWriter, r *http.Request) {
	order := r.PathValue("order")
	if _, err := s.payments.Continue(r.Context(), paymentOf(order), nil); err != nil {
		fail(w, err)
		return
	}
	http.Redirect(w, r, "/orders/"+order, http.StatusSeeOther)
}

// ownOrder lets only an order's own customer through.
func (s *shop) ownOrder(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		row := s.pool.QueryRow(r.Context(), "SELECT FROM orders WHERE id = $1 AND customer = $2", r.PathValue("order"), r.Header.Get(customerHeader))
		if err := row.Scan(); err != nil {
			fail(w, err)
			return
		}
		next(w, r)
	}
}

// ship ships a paid order. The shipment commits with the event's completion, so it happens once.
func ship(ctx context.Context, e event.Event) error {
	if e.Type != event.PaymentSucceeded || e.Stale {
		return nil
	}
	paid, err := payment.DecodeEvent(e)
	if err != nil {
		return err
	}
	tx, err := pgstore.Tx(ctx)
	if err != nil {
		return err
	}
	shipped, err := tx.Exec(ctx, "INSERT INTO shipments (order_id, item) SELECT id, item FROM orders WHERE id = $1", paid.Order)
	if err != nil {
		return err
	}
	if shipped.RowsAffected() == 0 {
		// The checkout crashed after the charge. Its retry stores the row, and this event comes again.
		return fmt.Errorf("order %s is paid, but has no row yet", paid.Order)
	}
	return nil
}

func fail(w http.ResponseWriter, err error) {
	if errors.Is(err, pgx.ErrNoRows) {
		http.Error(w, "There is no such order.", http.StatusNotFound)
		return
	}
	if input, ok := errors.AsType[*provider.InputError](err); ok {
		http.Error(w, input.Error(), http.StatusBadRequest)
		return
	}
	// A 5xx rolls the order's row back, and lets a retry with the same key run again.
	slog.Error("a request failed", "error", err)
	http.Error(w, "Please try again.", http.StatusServiceUnavailable)
}
