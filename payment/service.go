package payment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

// Config sets up a [Service]. Every instance on a store must have the same.
type Config struct {
	// Providers are the accounts, under names of your own. Records keep the name.
	Providers map[string]provider.Adapter
	// Handler gets an event for each change. Without one, events are only recorded.
	Handler event.Handler
	// NoKeys says that Handler derives no downstream keys, which saves a write for each event.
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

// Service makes payments and refunds. It is safe for concurrent use, and any number of
// instances may share a store.
type Service struct {
	db       store.Database
	config   Config
	deriver  *downstream.Deriver
	accounts map[string]*account
	kinds    kinds
	locks    orderLocks
	clock    storeClock
	events   *queue.Queue
	resolver [2]*queue.Worker
}

type kinds struct{ order, payment, refund, alias, event store.Kind }

func kindsFor(prefix string) kinds {
	kind := func(family store.Kind) store.Kind { return queue.KindFor(family, prefix) }
	return kinds{order: kind("order"), payment: kind("pay"), refund: kind("refund"), alias: kind("alias"), event: kind("event")}
}

// Kinds lists the kinds of record that a service with this prefix stores.
func Kinds(prefix string) []store.Kind {
	k := kindsFor(prefix)
	return append([]store.Kind{k.order, k.payment, k.refund, k.alias, k.event}, queue.Kinds(prefix)...)
}

const longestSend = 30 * time.Second

// New returns a service that keeps its records in db. Start [Service.Run] beside it.
func New(db store.Database, config Config) (*Service, error) {
	config.SendTimeout, config.Logger = cmp.Or(config.SendTimeout, longestSend), cmp.Or(config.Logger, slog.Default())
	deriver, err := downstream.New(config.Downstream)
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

	s := &Service{db: observed.Database(db, config.Observer), config: config, deriver: deriver, accounts: map[string]*account{}, kinds: kindsFor(config.Prefix), locks: newOrderLocks()}
	for name, adapter := range config.Providers {
		if err := checkName("its name", name); err != nil || adapter == nil {
			return nil, fmt.Errorf("payment: provider %q needs an adapter, and a name of 1 to 255 bytes", name)
		}
		s.accounts[name] = newAccount(adapter)
		if kind := s.accounts[name].Kind; !described(deriver, kind) {
			return nil, fmt.Errorf("payment: provider %q is of the kind %q, whose window is not known: describe it in Downstream", name, kind)
		}
	}
	s.initEvents()
	s.initResolver()
	return s, nil
}

func described(deriver *downstream.Deriver, kind string) bool {
	_, known := deriver.Limits(kind)
	return known
}

// Run settles unknown and pending records, cancels abandoned checkouts and hands out
// events, until ctx ends. It then waits for the work under way.
func (s *Service) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { s.events.Run(ctx) })
	for _, loop := range s.resolver {
		loops.Go(func() { loop.Run(ctx) })
	}
	loops.Wait()
}

func (s *Service) account(name string) (*account, error) {
	if account := s.accounts[name]; account != nil {
		return account, nil
	}
	return nil, bad("provider", fmt.Sprintf("is %q, and the providers are: %s", name, strings.Join(slices.Sorted(maps.Keys(s.accounts)), ", ")))
}

func (s *Service) origin(recordType string, id ID, more ...string) string {
	return downstream.Origin(s.config.KeySecret, append([]string{recordType, s.config.Prefix, id.Merchant, id.Order, id.Attempt}, more...)...)
}
