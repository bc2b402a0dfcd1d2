package simulation

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
)

var background = context.Background()

// payments is the story of one order, with rival attempts at two providers.
type payments struct {
	shop
	attempts []*attempt

	stepping sync.Mutex
	// latest is the last payment that a client was shown, which the next step builds on.
	latest *attempt
}

type attempt struct {
	id      payment.ID
	account *account
	request payment.Request
	// These are guarded by payments.stepping.
	shown payment.Payment
	paid  bool
}

func newPayments(w *world, r roll) story {
	s := &payments{shop: shop{world: w}}
	accounts := []*account{w.open(r, "a", true), w.open(r, "b", true)}
	for n := range 3 {
		a := &attempt{id: adaptertest.Attempt(strconv.Itoa(n)), account: accounts[n%2]}
		subject := &a.account.subject
		choices := []provider.Terms{subject.Pays, subject.Pays, subject.Pays, subject.Declines, subject.Pending}
		for _, name := range slices.Sorted(maps.Keys(subject.Checkouts)) {
			choices = append(choices, subject.Checkouts[name])
		}
		a.request = payment.Request{Provider: a.account.name, Terms: pick(r, choices...), ExpiresIn: pick(r, time.Minute, time.Hour)}
		a.request.Money, a.request.Manual, a.request.ReturnURL = usd(1000), r.chance(0.25), "https://shop.test/return"
		s.attempts = append(s.attempts, a)
	}
	return s
}

// step mostly does what the order's state invites, and sometimes anything at all.
func (s *payments) step(r roll) {
	s.stepping.Lock()
	a, status := s.latest, payment.Failed
	if a != nil {
		status = a.shown.Status
	}
	s.stepping.Unlock()

	moves := []func(roll, *attempt){s.pay, s.pay, s.refund, s.capture, s.cancel, s.visit}
	switch {
	case a == nil || status.FreesOrder():
		a, moves = pick(r, s.attempts...), moves[:1]
	case r.chance(0.25):
		a = pick(r, s.attempts...)
	case status == payment.Succeeded:
		moves = []func(roll, *attempt){s.refund, s.refund, s.refund, func(r roll, _ *attempt) { s.refundInDashboard(r) }}
	case status == payment.Authorized:
		moves = []func(roll, *attempt){s.capture, s.capture, s.cancel}
	case status == payment.RequiresAction:
		moves = []func(roll, *attempt){s.visit, s.visit, s.cancel}
	}
	pick(r, moves...)(r, a)
}

func (s *payments) pay(r roll, a *attempt) {
	request := a.request
	request.Amount = pick[int64](r, 1000, 1000, 1000, 1000, 1000, 1100)
	s.command(r, a, "pay", request.Amount, func(p *payment.Service) (payment.Payment, error) { return p.Pay(background, a.id, request) })
}

func (s *payments) capture(r roll, a *attempt) {
	name, money := pick(r, "c", "c", "d"), usd(pick[int64](r, 1000, 1000, 900))
	s.command(r, a, "capture "+name, 0, func(p *payment.Service) (payment.Payment, error) { return p.Capture(background, a.id, name, money) })
}

func (s *payments) cancel(r roll, a *attempt) {
	s.command(r, a, "cancel", 0, func(p *payment.Service) (payment.Payment, error) { return p.Cancel(background, a.id) })
}

// visit is a buyer who follows a link, however old, until the payment has once gone through.
func (s *payments) visit(r roll, a *attempt) {
	fails := r.chance(0.3)
	s.stepping.Lock()
	action, paid := a.shown.Action, a.paid
	a.paid = paid || action != nil && !fails
	s.stepping.Unlock()
	if action == nil || paid {
		return
	}
	details := (&adaptertest.Fixture{Sim: a.account, Subject: &a.account.subject}).Visit(action.URL, fails)
	s.log("the buyer visits", a.id, "and fails:", fails)
	a.account.sendWebhooks()
	if r.chance(0.7) {
		s.command(r, a, "continue", 0, func(p *payment.Service) (payment.Payment, error) { return p.Continue(background, a.id, details) })
	}
}

func (s *payments) refund(r roll, a *attempt) {
	n := r.Int64N(4)
	amount := 400 + 10*n + pick[int64](r, 0, 0, 0, 0, 0, 1)
	s.retry(r, fmt.Sprint("refund ", n, " ", a.id), amount, func(p *payment.Service) (*checker.Record, error) {
		refund, err := p.Refund(background, a.id, fmt.Sprint(n), payment.RefundRequest{Money: usd(amount)})
		return recordOf(refund), err
	})
}

func (s *payments) command(r roll, a *attempt, name string, amount int64, call func(*payment.Service) (payment.Payment, error)) {
	s.retry(r, name+" "+a.id.String(), amount, func(service *payment.Service) (*checker.Record, error) {
		p, err := call(service)
		if err == nil {
			s.stepping.Lock()
			defer s.stepping.Unlock()
			if p.Action == nil {
				p.Action = a.shown.Action
			}
			s.latest, a.shown = a, p
		}
		return recordOf(p), err
	})
}

// retry is a client that tries again, on any instance, until it has an outcome or tires.
func (s *payments) retry(r roll, name string, amount int64, call func(*payment.Service) (*checker.Record, error)) {
	for range 1 + r.IntN(3) {
		in, began := s.anyInstance(r), time.Now()
		reply, err := call(in.payments)
		if !in.runs() {
			continue
		}
		command := checker.Command{Span: since(began), Name: name, Amount: amount}
		if err == nil {
			command.Reply = reply
		}
		s.log(name, amount, "on", in.name, "gives", reply.Status, err)
		s.record(func(h *checker.History) { h.Commands = append(h.Commands, command) })
		if reply.Status == "succeeded" || errors.Is(err, payment.ErrMismatch) {
			return
		}
		time.Sleep(pick(r, 0, time.Second, 35*time.Second))
	}
}

func (s *payments) details() (details []payment.Detail) {
	for detail, err := range s.anyInstance(s.roll("operator")).payments.All(background) {
		details = append(details, must(detail, err))
	}
	return details
}

func recordIn(detail payment.Detail) *checker.Record {
	if detail.Refund != nil {
		return recordOf(*detail.Refund)
	}
	return recordOf(*detail.Payment)
}

func (s *payments) finish() {
	// Flutterwave calls a challenge whose link was lost pending, and idem believes that for a week.
	if slices.ContainsFunc(s.details(), func(d payment.Detail) bool { return d.Common().Status == payment.Pending && d.Common().Attention == "" }) {
		s.calm(7 * 24 * time.Hour)
	}
	for _, detail := range s.details() {
		s.history.Records = append(s.history.Records, *recordIn(detail))
		s.log("in the end:", *recordIn(detail), detail.Open)
		for _, entry := range detail.History {
			s.log("   ", entry.At.Sub(s.began)-s.database.skew, entry.Source, entry.What, "->", entry.Status)
		}
	}
}
