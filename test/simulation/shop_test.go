package simulation

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// shop is an application with payments and an inbox.
type shop struct {
	*world
	// onEvent, if set, is the event handler's own work.
	onEvent func(context.Context, *checker.Event) error
	// reconciles says that the operator applies the settlement reports.
	reconciles bool
	// reconcilesByAPI takes what the provider's API lists in place of a report.
	reconcilesByAPI  bool
	dashboardRefunds atomic.Int64
}

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

func (s *shop) boot(in *instance) {
	adapters, senders := map[string]provider.Adapter{}, map[string]inbox.Account{}
	for i, a := range s.accounts {
		if i == 0 && in.settings == missingAccount {
			continue
		}
		adapter, receiver := a.connect(network{in, a})
		senders[a.name] = inbox.Account{Receiver: receiver}
		if in.settings != noCredentials {
			adapters[a.name] = adapter
		}
	}
	var handler event.Handler
	if in.settings != noHandler {
		handler = func(ctx context.Context, e event.Event) error { return s.handle(ctx, in, e) }
	}

	config := inbox.Config{Accounts: senders, Handler: handler, Logger: quiet}
	if in.settings != noPayments {
		in.payments = must(payment.New(in.store, payment.Config{Providers: adapters, Handler: handler, Logger: quiet}))
		config.Payments = in.payments
		s.workers.Go(func() { in.payments.Run(in.life) })
	}
	if in.settings != noInbox && len(senders) > 0 {
		box := must(inbox.New(in.store, config))
		in.webhooks = map[string]http.Handler{}
		for name := range senders {
			in.webhooks[name] = box.Handler(name)
		}
		s.workers.Go(func() { box.Run(in.life) })
	}
}

func (s *shop) handle(ctx context.Context, in *instance, e event.Event) error {
	r := s.rng("event", e.Type)
	if !in.runs() {
		return errors.New("the instance is dead")
	}
	seen := checker.Event{ID: e.ID, Type: e.Type, Account: e.Account, Data: string(e.Data), Handled: !s.strikes(r, s.plan.handler)}
	about := ""
	switch kind, _, _ := strings.Cut(e.Type, "."); kind {
	case "payment", "refund", "payout":
		seen.About = parseRecord(e.Data)
		about = seen.About.ID
	case "order":
		seen.PaidOrder = parseRecord(e.Data).Order
	}
	// The documented handler skips what is stale.
	if s.onEvent != nil && !e.Stale {
		if err := s.onEvent(ctx, &seen); err != nil {
			return err
		}
	}
	s.log("event", e.Type, about, e.ID, "on", in.name, "handled:", seen.Handled)
	s.record(func(h *checker.History) {
		seen.At = time.Now()
		h.Events = append(h.Events, seen)
	})
	if !in.survives(r, s.plan.process/2, "after handling "+e.Type) || !seen.Handled {
		return errors.New("the handler failed")
	}
	return nil
}

// refundInDashboard gives back part of some charge, behind idem's back. No two have one amount.
func (s *shop) refundInDashboard(r rng, a *account, least int64) {
	charges := a.State().Ledger.Charges()
	if len(charges) == 0 {
		return
	}
	amount := least + s.dashboardRefunds.Add(1)
	_, err := a.Refund(pick(r, charges...).Payment, amount)
	s.log("dashboard refund of", amount, "at", a.name, err)
	a.sendWebhooks()
}

func (s *shop) finish() {
	// Flutterwave calls a challenge whose link was lost pending, and idem believes that for a week.
	for _, r := range recordsOf(s.completeInstance().payments) {
		if r.Status == "pending" && len(r.Reasons) == 0 {
			s.wait(7*24*time.Hour, time.Hour)
			s.operate()
			s.wait(time.Minute)
			break
		}
	}
	if s.reconciles {
		s.reconcileLast()
	}
	for detail, err := range s.completeInstance().payments.All(background) {
		record := recordIn(must(detail, err))
		s.history.Records = append(s.history.Records, *record)
		s.log("in the end:", string(must(json.Marshal(record))))
		for _, entry := range detail.History {
			s.log("   ", entry.At.Sub(s.began), entry.Source, entry.What, "->", entry.Status)
		}
	}
}

func recordsOf(service *payment.Service) (records []checker.Record) {
	for detail, err := range service.All(background) {
		records = append(records, *recordIn(must(detail, err)))
	}
	return records
}

func recordIn(detail payment.Detail) *checker.Record {
	if detail.Refund != nil {
		return recordOf(*detail.Refund)
	}
	if detail.Payout != nil {
		return recordOf(*detail.Payout)
	}
	record := recordOf(*detail.Payment)
	record.MultipleCaptures = detail.MultipleCaptures
	return record
}

func recordOf[T payment.Payment | payment.Refund | payment.Payout](record T) *checker.Record {
	return parseRecord(must(json.Marshal(record)))
}

func parseRecord(data []byte) *checker.Record {
	record := new(checker.Record)
	return must(record, json.Unmarshal(data, record))
}
