package payment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/internal/order"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Config sets up a [Service]. Instances on one store may differ in Providers and Handler: each
// takes only the work that it can do.
type Config struct {
	// Providers are the accounts, under names of your own. Records keep the name.
	Providers map[string]provider.Adapter
	// FindProvider, if set, finds the accounts that are not in Providers, such as tenants' that come and
	// go. It returns nil for a name that it does not know. It is called whenever an account is needed, so
	// it should be quick, and return the same adapter until the account's settings change.
	FindProvider func(ctx context.Context, name string) (provider.Adapter, error)
	// Handler gets an event for each change. Once an instance has run with one, events wait for such
	// an instance. Until then they are only recorded.
	Handler event.Handler
	// Destinations get the events that they select, beside Handler, which is the destination "default".
	Destinations []event.Destination
	// NoKeys says that handlers derive no downstream keys, which can save a write for each event.
	NoKeys bool
	// EventRetention is how long an event is kept after it is done. The default is 90 days.
	EventRetention time.Duration

	// Prefix, KeySecret and Downstream are as in idem.Config. An application sees only
	// the records of its own prefix.
	Prefix     string
	KeySecret  []byte
	Downstream downstream.Config

	// SendTimeout is how long one send, and so one call, may take. The default and the
	// most is 30 seconds.
	SendTimeout time.Duration
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
	// Observer, if set, is told of each payment, refund, event, provider call and store call.
	Observer observe.Observer
}

// Service makes payments, refunds and payouts. It is safe for concurrent use, and any number of
// instances may share a store.
type Service struct {
	db       store.Database
	config   Config
	kinds    kinds
	accounts *operation.Accounts
	deriver  *downstream.Deriver
	// providerKinds has the kinds of the accounts that this instance has met.
	providerKinds atomic.Pointer[[]string]
	locks         orderLocks
	events        *queue.Queue
	// resolvers work on the payments, refunds and payouts that are due.
	resolvers map[store.Kind]*queue.Worker
}

// kinds are those under which one application's records are stored.
type kinds struct{ order, payment, refund, payout, claim, event, refused, lost store.Kind }

func kindsFor(prefix string) kinds {
	kind := func(family store.Kind) store.Kind { return queue.KindFor(family, prefix) }
	return kinds{
		order: kind("order"), payment: kind("pay"), refund: kind("refund"), payout: kind("payout"),
		claim: kind("alias"), event: kind("event"), refused: kind("denied"), lost: kind("lost"),
	}
}

// withAdaptersLimits returns Downstream, with the adapters' own limits for the kinds that it leaves out.
func (c *Config) withAdaptersLimits() downstream.Config {
	providers := map[string]downstream.Limits{}
	for _, adapter := range c.Providers {
		if adapter == nil {
			continue
		}
		if d := adapter.Describe(); d.Limits != nil {
			providers[strings.ToLower(d.Kind)] = *d.Limits
		}
	}
	for kind, limits := range c.Downstream.Providers {
		kind = strings.ToLower(kind)
		limits.KeyLength = cmp.Or(limits.KeyLength, providers[kind].KeyLength)
		providers[kind] = limits
	}
	return downstream.Config{Generator: c.Downstream.Generator, Providers: providers}
}

// money returns the kinds of record that move money.
func (k kinds) money() []store.Kind { return []store.Kind{k.payment, k.refund, k.payout} }

const longestSend = 30 * time.Second

// New returns a service that keeps its records in db. Start [Service.Run] beside it.
func New(db store.Database, config Config) (*Service, error) {
	config.SendTimeout = cmp.Or(config.SendTimeout, longestSend)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	deriver, err := downstream.New(config.withAdaptersLimits())
	switch {
	case err != nil:
		return nil, fmt.Errorf("payment: Downstream is wrong: %w", err)
	case db == nil:
		return nil, errors.New("payment: the store is nil")
	case config.SendTimeout < 0 || config.SendTimeout > longestSend:
		return nil, errors.New("payment: SendTimeout must be above zero, and at most 30 seconds")
	case config.EventRetention < 0:
		return nil, errors.New("payment: EventRetention is negative")
	case len(config.KeySecret) > 0 && len(config.KeySecret) < 16:
		return nil, errors.New("payment: KeySecret is shorter than 16 bytes")
	}

	accounts, err := operation.NewAccounts(config.Providers, config.FindProvider,
		operation.Config{Deriver: deriver, Timeout: config.SendTimeout, Logger: config.Logger, Observer: config.Observer})
	if err != nil {
		return nil, fmt.Errorf("payment: %w", err)
	}
	s := &Service{db: observed.Database(db, config.Observer), config: config, kinds: kindsFor(config.Prefix), accounts: accounts, deriver: deriver}
	s.providerKinds.Store(new([]string))
	for _, adapter := range config.Providers {
		s.noteProviderKind(adapter.Describe().Kind)
	}
	destinations, err := queue.NewDestinations(config.Handler, config.Destinations, s.deliver)
	if err != nil {
		return nil, fmt.Errorf("payment: %w", err)
	}
	s.events = s.newEventQueue(destinations, deriver)
	s.resolvers = map[store.Kind]*queue.Worker{}
	for _, kind := range s.kinds.money() {
		s.resolvers[kind] = s.newResolver(kind)
	}
	return s, nil
}

// Run resolves unknown and pending records, cancels abandoned checkouts and delivers
// events, until ctx ends. It then waits for the work under way.
func (s *Service) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { s.events.Run(ctx) })
	running.Go(func() { s.backfill(ctx) })
	for _, resolver := range s.resolvers {
		running.Go(func() { resolver.Run(ctx) })
	}
	running.Wait()
}

// Adapter returns the adapter of the account with this name, or nil if this instance has none.
func (s *Service) Adapter(ctx context.Context, account string) provider.Adapter {
	if found, err := s.accounts.Get(ctx, account); err == nil {
		return found.Adapter
	}
	return nil
}

// InBackground returns a context for a long job of calls through an account's adapter. Those calls wait
// for their turn within the account's limit, behind buyers' calls.
func (s *Service) InBackground(ctx context.Context, account string) context.Context {
	if found, err := s.accounts.Get(ctx, account); err == nil {
		return found.Limiter.Patient(ctx)
	}
	return ctx
}

// rulesFor returns the rules for the payments of an account, which this instance may lack.
func (s *Service) rulesFor(ctx context.Context, account string) *order.Rules {
	rules := &order.Rules{Prefix: s.config.Prefix, KeySecret: s.config.KeySecret}
	rules.Account, rules.NoAccount = s.accounts.Get(ctx, account)
	return rules
}
