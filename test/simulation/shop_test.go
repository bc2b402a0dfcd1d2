package simulation

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/idem/idem/event"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// shop is an application with payments and an inbox.
type shop struct {
	*world
	staffRefunds atomic.Int64
}

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

func (s *shop) boot(in *instance) {
	adapters, senders := map[string]provider.Adapter{}, map[string]inbox.Account{}
	for _, a := range s.accounts {
		adapter, receiver := a.connect(network{in, a})
		adapters[a.name], senders[a.name] = adapter, inbox.Account{Receiver: receiver}
	}
	handler := func(_ context.Context, e event.Event) error { return s.handle(in, e) }
	in.payments = must(payment.New(storeLink{in}, payment.Config{Providers: adapters, Handler: handler, Logger: quiet}))
	in.inbox = must(inbox.New(storeLink{in}, inbox.Config{Accounts: senders, Payments: in.payments, Handler: handler, Logger: quiet}))
	s.loops.Go(func() { in.payments.Run(in.life) })
	s.loops.Go(func() { in.inbox.Run(in.life) })
}

func (s *shop) handle(in *instance, e event.Event) error {
	r := s.roll("event", e.Type)
	if !in.runs() {
		return errors.New("the instance is dead")
	}
	seen := checker.Event{ID: e.ID, Type: e.Type, Account: e.Account, Data: string(e.Data), Handled: !s.strikes(r, 0.1)}
	about := ""
	if strings.HasPrefix(e.Type, "payment.") || strings.HasPrefix(e.Type, "refund.") {
		seen.About = parseRecord(e.Data)
		about = seen.About.ID
	}
	s.log("event", e.Type, about, e.ID, "handled:", seen.Handled)
	s.record(func(h *checker.History) { h.Events = append(h.Events, seen) })
	if !in.survives(r, s.processFaults/2, "after handling "+e.Type) || !seen.Handled {
		return errors.New("the handler failed")
	}
	return nil
}

// refundInDashboard gives back part of some charge, behind idem's back.
func (s *shop) refundInDashboard(r roll) {
	for _, a := range s.accounts {
		if charges := a.State().Ledger.Charges(); len(charges) > 0 {
			amount := 300 + s.staffRefunds.Add(1)
			_, err := a.Refund(pick(r, charges...).Payment, amount)
			s.log("staff refund", amount, "at", a.name, err)
			a.sendWebhooks()
			return
		}
	}
}

func parseRecord(data []byte) *checker.Record {
	record := new(checker.Record)
	return must(record, json.Unmarshal(data, record))
}

func recordOf[T payment.Payment | payment.Refund](record T) *checker.Record {
	return parseRecord(must(json.Marshal(record)))
}
