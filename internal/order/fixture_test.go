package order

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/provider"
)

// adapter prepares requests, and cannot send them: the rules never do.
type adapter struct{ provider.Description }

func (a adapter) Describe() provider.Description { return a.Description }

func (adapter) Prepare(op *provider.Operation) (provider.Request, error) {
	return provider.Request{URL: "https://bank.test/" + string(op.Kind), Kind: provider.Keyed}, nil
}

func (adapter) Send(context.Context, *provider.Operation, provider.Request) ([]provider.News, error) {
	return nil, errors.ErrUnsupported
}

func (adapter) Lookup(context.Context, *provider.Operation) ([]provider.News, error) {
	return nil, errors.ErrUnsupported
}

var (
	stripeLike = provider.Description{Kind: "stripe", Lookups: true, DeclineKeepsOpen: true}
	adyenLike  = provider.Description{Kind: "adyen", AuthorizationCaptures: true}
	start      = time.Date(2030, 1, 10, 12, 0, 0, 0, time.UTC)
)

// fixture is one order, with all of its refunds loaded.
type fixture struct {
	t      require.TestingT
	rules  *Rules
	order  Order
	now    time.Time
	sent   *Call
	events []Event
}

func newFixture(t require.TestingT, description provider.Description) *fixture {
	deriver, err := downstream.New(downstream.Config{})
	require.NoError(t, err)
	config := operation.Config{Deriver: deriver, Timeout: 30 * time.Second, Logger: slog.New(slog.DiscardHandler)}
	account, err := operation.NewAccount("bank", adapter{description}, config)
	require.NoError(t, err)
	rules := &Rules{Account: account}
	return &fixture{t: t, rules: rules, order: Order{ID: ID{"shop", "1042", "1"}}, now: start}
}

// try decides, and checks on the way that the rules leave their argument alone.
func (f *fixture) try(input Input) error {
	before := f.encode()
	decision, err := f.rules.Decide(f.order, input, f.now)
	require.Equal(f.t, before, f.encode(), "Decide changed its argument")
	if err != nil {
		return err
	}
	f.order = decision.Order
	f.sent = decision.Send
	f.events = append(f.events, decision.Events...)
	return nil
}

func (f *fixture) encode() string {
	encoded, err := json.Marshal(f.order, json.Deterministic(true))
	require.NoError(f.t, err)
	return string(encoded)
}

func (f *fixture) do(input Input) { require.NoError(f.t, f.try(input)) }

func usd(amount int64) provider.Money { return provider.Money{Amount: amount, Currency: "USD"} }

func request(manual bool) Request {
	return Request{Provider: "bank", Terms: provider.Terms{Money: usd(1000), Manual: manual}, ExpiresIn: time.Hour}
}

func update(subject provider.Subject, state provider.State, id string, amount int64) provider.News {
	return provider.News{Subject: subject, State: state, PaymentID: "p", ID: id, Money: usd(amount)}
}

func paymentIs(state provider.State) provider.News {
	return update(provider.OfPayment, state, "", 1000)
}

func at(news provider.News, minutes int) provider.News {
	news.At = start.Add(time.Duration(minutes) * time.Minute)
	return news
}

func (f *fixture) answer(result provider.Result, updates ...provider.News) {
	f.do(Reply{Sent: *f.sent, Reply: operation.Reply{Result: result, Try: f.sent.Tries, Updates: updates}})
}

var (
	succeeded  = provider.Result{Outcome: provider.Succeeded, Status: 200}
	declined   = provider.Result{Outcome: provider.Declined, Status: 402, Code: "declined"}
	lost       = provider.Result{Outcome: provider.Unknown, Open: true}
	turnedAway = provider.Result{Outcome: provider.Rejected, Status: 429, Code: "429", Retryable: true}
)

// pay makes an attempt whose reply gives it this state.
func (f *fixture) pay(state provider.State) *fixture {
	f.do(Pay{request(state == provider.StateAuthorized && !f.rules.Account.AuthorizationCaptures)})
	f.answer(succeeded, paymentIs(state))
	return f
}

func (f *fixture) webhook(updates ...provider.News) { f.do(Updates{FromWebhook, updates}) }

func (f *fixture) refundTarget(name string) Target {
	return Target{ID: f.order.ID, Refund: f.order.ID.RefundID(name)}
}

func (f *fixture) refund(name string) *RefundSummary {
	return &f.order.Refund(f.order.ID.RefundID(name)).Summary
}

func (f *fixture) resolve(target Target, as operator.Finding) {
	f.do(Resolve{Target: target, Resolution: operator.Resolution{As: as, By: "on-call", Reason: "checked"}})
}

func (f *fixture) payment() *PaymentSummary { return &f.order.Attempt.Summary }

func (f *fixture) eventTypes() (types []string) {
	for _, event := range f.events {
		types = append(types, event.Type)
	}
	return types
}

func (f *fixture) orderIsFree() bool {
	next := Order{ID: ID{"shop", "1042", "next"}, Record: f.order.Record}
	_, err := f.rules.Decide(next, Pay{request(false)}, f.now)
	if err != nil {
		require.ErrorIs(f.t, err, ErrOrderHeld)
	}
	return err == nil
}
