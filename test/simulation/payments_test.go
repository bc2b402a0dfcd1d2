package simulation

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// payments is the scenario of one order, with competing attempts at two providers.
type payments struct {
	shop
	attempts []*attempt
	// lateChanges has the providers dispute, fail and reverse what had succeeded.
	lateChanges bool
	// total is zero if the order has none.
	total int64

	mu sync.Mutex
	// latest is the last payment that a client was shown, which the next step builds on.
	latest *attempt
}

type attempt struct {
	id      payment.ID
	account *account
	request payment.Request
	// These are guarded by payments.mu.
	shown payment.Payment
	paid  bool
}

func (a *attempt) awaitsParcels() bool {
	return a.request.MultipleCaptures && a.shown.Status == payment.Authorized
}

type move func(rng, *attempt)

func newPayments(w *world, r rng) scenario {
	// The runbook says to reconcile after a store has lost writes.
	s := &payments{shop: shop{world: w, reconciles: w.plan.losesWrites || r.chance(0.3)}, lateChanges: r.chance(0.6)}
	kind := pick(r, kinds...)
	// Only Adyen retries what has failed, so it comes up more often.
	if s.lateChanges && r.chance(0.4) {
		kind = "adyen"
	}
	accounts := []*account{w.open("a", kind, true), w.open("b", pick(r, kinds...), true)}
	for n := range 3 {
		s.addAttempt(r, accounts[n%2], 1000)
	}
	if r.chance(0.15) {
		s.prepareAdoption(r, s.attempts[0])
	}
	return s
}

// addAttempt picks one of the ways in which an account can be paid.
func (s *payments) addAttempt(r rng, at *account, amount int64) *attempt {
	subject := &at.subject
	adapter, _ := at.connect(sim.Transport(at))
	features := adapter.Describe()
	choices := []provider.Terms{subject.Pays, subject.Pays, subject.Pays, subject.Pays, subject.Declines, subject.Pending}
	for _, name := range slices.Sorted(maps.Keys(subject.Checkouts)) {
		choices = append(choices, subject.Checkouts[name])
	}
	if features.LongestCheckout > 0 {
		hosted := provider.Terms{Hosted: true, Customer: subject.Pays.Customer}
		choices = append(choices, hosted, hosted)
	}
	if _, hasForms := at.Simulator.(sim.FormPayer); hasForms {
		choices = append(choices, provider.Terms{})
	}

	request := payment.Request{Provider: at.name, Terms: pick(r, choices...), ExpiresIn: pick(r, time.Minute, time.Hour)}
	request.Money = usd(amount)
	request.Manual = r.chance(0.25)
	request.ReturnURL = "https://shop.test/return"
	request.RetryOnDecline = features.DeclineKeepsOpen && !request.Hosted && r.chance(0.4)
	a := &attempt{id: adaptertest.Attempt(strconv.Itoa(len(s.attempts))), account: at, request: request}
	s.attempts = append(s.attempts, a)
	return a
}

// prepareAdoption makes a payment without idem, before any instance runs, for an attempt to adopt.
func (s *payments) prepareAdoption(r rng, a *attempt) {
	a.account.chargeExternally(a.account.subject.Pays)
	// Adyen has no lookups, so idem cannot learn of an earlier refund.
	if a.account.kind != "adyen" && r.chance(0.5) {
		s.refundInDashboard(r, a.account, 100)
	}
	providerID := a.account.State().Ledger.Charges()[0].Payment
	a.request = payment.Request{Provider: a.account.name, Terms: provider.Terms{Money: usd(1000)}, ProviderID: providerID}
	s.history.Adoptions = map[string]string{a.id.String(): providerID}
	s.count("payments to adopt", providerID)
}

// step mostly does what the order's state invites, and sometimes anything at all.
func (s *payments) step(r rng) {
	s.mu.Lock()
	a, status := s.latest, payment.Failed
	if a != nil {
		status = a.shown.Status
	}
	s.mu.Unlock()

	moves := []move{s.pay, s.pay, s.refund, s.capture, s.cancel, s.visit}
	switch {
	case a == nil && len(s.history.Adoptions) > 0:
		a = s.attempts[0]
		moves = []move{s.pay}
	case a == nil || status.FreesOrder():
		a = pick(r, s.attempts...)
		moves = []move{s.pay}
	case r.chance(0.25):
		a = pick(r, s.attempts...)
	case s.total > 0 && r.chance(0.4):
		moves = []move{s.payTogether}
	case status == payment.Authorized && a.request.MultipleCaptures:
		moves = []move{s.capture, s.capture, s.capture, s.capture, s.capture, s.cancel, s.expire, pick(r, s.movesOncePaid()...)}
	case status == payment.Succeeded:
		moves = s.movesOncePaid()
	case status == payment.Authorized:
		moves = []move{s.capture, s.capture, s.cancel}
	case status == payment.RequiresAction:
		moves = []move{s.visit, s.visit, s.visit, s.cancel, s.payTogether}
	}
	pick(r, moves...)(r, a)
}

func (s *payments) movesOncePaid() []move {
	moves := []move{s.refund, s.refund, s.refundInOutage, func(r rng, a *attempt) { s.refundInDashboard(r, a.account, 300) }}
	if s.lateChanges {
		moves = append(moves, s.changeLate, s.changeLate, s.changeLate)
	}
	if s.reconciles {
		moves = append(moves, func(r rng, a *attempt) { s.reconcileEarly(r, a.account) })
	}
	return moves
}

// changeLate comes with what a client might do in the midst of such a change.
func (s *payments) changeLate(r rng, a *attempt) {
	client := s.rng("client")
	s.users.Go(func() {
		time.Sleep(pick(client, time.Second, 10*time.Second, 70*time.Second))
		if client.chance(0.5) {
			s.refund(client, a)
		} else {
			s.pay(client, pick(client, s.attempts...))
		}
	})
	a.account.changeLate(r)
}

func (s *payments) pay(r rng, a *attempt) {
	request := a.request
	if request.ProviderID == "" {
		request.Amount = s.mayChange(r, request.Amount, request.Amount+50)
	}
	s.command(r, a, "pay", request.Amount, func(p *payment.Service) (payment.Payment, error) { return p.Pay(background, a.id, request) })
}

func (s *payments) refundInOutage(r rng, a *attempt) {
	a.account.outage(r)
	s.refund(r, a)
}

func (s *payments) capture(r rng, a *attempt) {
	if a.request.MultipleCaptures {
		s.shipParcels(r, a)
		return
	}
	name := pick(r, "c", "c", "d")
	money := a.request.Money
	if r.chance(0.3) && !s.plan.losesWrites {
		money.Amount -= 100
	}
	s.command(r, a, "capture "+name, 0, func(p *payment.Service) (payment.Payment, error) { return p.Capture(background, a.id, name, money) })
}

func (s *payments) cancel(r rng, a *attempt) {
	s.command(r, a, "cancel", 0, func(p *payment.Service) (payment.Payment, error) { return p.Cancel(background, a.id) })
}

// visit is a buyer who may be declined, and who may then try again.
func (s *payments) visit(r rng, a *attempt) {
	for r.chance(0.4) {
		s.tryToPay(r, a, true)
		if r.chance(0.4) {
			return
		}
		time.Sleep(pick(r, time.Second, 10*time.Second, 70*time.Second))
		s.count("buyers who try again", a.id)
	}
	s.tryToPay(r, a, false)
}

// tryToPay is a buyer who uses a link or a form, however old, until the payment has once gone through.
func (s *payments) tryToPay(r rng, a *attempt, fails bool) {
	s.mu.Lock()
	shown, paid := a.shown, a.paid
	a.paid = paid || shown.Action != nil && !fails
	s.mu.Unlock()
	if shown.Action == nil || paid {
		return
	}
	s.log("the buyer visits", a.id, "and fails:", fails)
	var details []byte
	if shown.Action.URL != "" {
		details = (&adaptertest.Fixture{Sim: a.account, Subject: &a.account.subject}).Visit(shown.Action.URL, fails)
	} else if form, ok := a.account.Simulator.(sim.FormPayer); !ok {
		s.log("the simulator has no script that takes", string(shown.Action.Data))
	} else if err := form.PayOnForm(shown.ProviderID, fails); err != nil {
		s.log("the form refuses the buyer:", err)
	}
	a.account.sendWebhooks()
	if r.chance(0.7) {
		s.command(r, a, "continue", 0, func(p *payment.Service) (payment.Payment, error) { return p.Continue(background, a.id, details) })
	}
}

func (s *payments) refund(r rng, a *attempt) {
	n := r.Int64N(4)
	amount := s.mayChange(r, 400+10*n, 401+10*n)
	s.retry(r, fmt.Sprint("refund ", n, " ", a.id), amount, func(p *payment.Service) (*checker.Record, error) {
		refund, err := p.Refund(background, a.id, fmt.Sprint(n), payment.RefundRequest{Money: usd(amount)})
		return recordOf(refund), err
	})
}

func (s *payments) command(r rng, a *attempt, name string, amount int64, call func(*payment.Service) (payment.Payment, error)) {
	s.retry(r, name+" "+a.id.String(), amount, func(service *payment.Service) (*checker.Record, error) {
		p, err := call(service)
		if err == nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			if p.Action == nil {
				p.Action = a.shown.Action
			}
			// A payment that has more to capture stays in view.
			if s.latest == nil || !s.latest.awaitsParcels() || a.awaitsParcels() {
				s.latest = a
			}
			a.shown = p
		}
		return recordOf(p), err
	})
}

// retry is a client that tries again, on any instance, until it has an outcome or tires.
func (s *shop) retry(r rng, name string, amount int64, call func(*payment.Service) (*checker.Record, error)) {
	for range 1 + r.IntN(3) {
		in := s.anyInstance(r, (*instance).hasPayments)
		began := time.Now()
		reply, err := call(in.payments)
		if !in.runs() {
			err = errors.New("the instance is dead")
		}
		command := checker.Command{Span: since(began), Name: name, Amount: amount}
		if err == nil {
			command.Reply = reply
		}
		s.log(name, amount, "on", in.name, "gives", reply.Status, err)
		s.record(func(h *checker.History) { h.Commands = append(h.Commands, command) })
		if err == nil && reply.Status == "succeeded" || errors.Is(err, payment.ErrMismatch) {
			return
		}
		time.Sleep(pick(r, 0, time.Second, 35*time.Second))
	}
}
