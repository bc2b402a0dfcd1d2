// Package inbox takes providers' webhooks so that none is lost and none acts twice.
//
// A delivery is verified and stored before it is acknowledged. It then passes three gates:
//
//  1. Identity: a redelivery is only acknowledged, and one whose stable fields differ is quarantined.
//  2. Transition: two events that report the same change to a resource have one effect.
//  3. Order: a late event is still handled, marked stale.
//
// An event about one of package payment's records goes to that record instead.
package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
)

const (
	defaultMaxBody = 1 << 20
	// buffered is the budget for all bodies in memory, which anyone can send.
	buffered = 128 << 20
)

// Config sets up an [Inbox]. Every instance on a store must have the same.
type Config struct {
	// Accounts are the senders, under names of your own. For payments, use the same names.
	Accounts map[string]Account
	// Handler gets each event. Without one, events only feed Payments, and are recorded.
	Handler event.Handler
	// NoKeys says that Handler derives no downstream keys, which saves a write for each event.
	NoKeys bool
	// Payments, a *payment.Service, takes the events that are about its records.
	Payments Payments

	// Retention is how long an event is kept, and so known again, after it is done. The default is
	// 90 days. Unfinished work never expires.
	Retention time.Duration
	// MaxBody is the largest delivery in bytes. The default is 1 MiB.
	MaxBody int

	// Prefix, KeySecret and Downstream are as in idem.Config.
	Prefix     string
	KeySecret  []byte
	Downstream downstream.Config
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
	// Observer, if set, is told of each delivery, try at an event and store call.
	Observer observe.Observer
}

// Account is one sender of webhooks.
type Account struct {
	Receiver provider.Receiver
	// Raw hands on the provider's events about idem's own payments too.
	Raw bool
}

// Payments is what the inbox needs of package payment.
type Payments interface {
	// ApplyWebhook takes in an event, and reports whether it was about one of its own records.
	ApplyWebhook(ctx context.Context, account string, reading *provider.Reading) (ours bool, err error)
}

// Inbox receives webhooks and hands them on. Any number of instances may share a store.
type Inbox struct {
	db     store.Database
	config Config
	budget *budget.Budget
	// receipts are routed into deliveries, in a lane for each resource.
	receipts, deliveries *queue.Queue
	resources            store.Kind
}

// Kinds lists the kinds of record that an inbox with this prefix stores: receipts, deliveries and
// resources.
func Kinds(prefix string) []store.Kind {
	return []store.Kind{queue.KindFor("hook", prefix), queue.KindFor("relay", prefix), queue.KindFor("thing", prefix)}
}

// New returns an inbox that keeps its records in db. Start [Inbox.Run] beside it.
func New(db store.Database, config Config) (*Inbox, error) {
	config.Retention, config.MaxBody = cmp.Or(config.Retention, queue.DefaultRetention), cmp.Or(config.MaxBody, defaultMaxBody)
	config.Logger, config.Accounts = cmp.Or(config.Logger, slog.Default()), maps.Clone(config.Accounts)
	deriver, err := downstream.New(config.Downstream)
	switch {
	case err != nil:
		return nil, fmt.Errorf("inbox: Downstream is wrong: %w", err)
	case db == nil:
		return nil, errors.New("inbox: the store is nil")
	case config.Retention < 0:
		return nil, errors.New("inbox: Retention is negative")
	case config.MaxBody < 0 || config.MaxBody > buffered/4:
		return nil, errors.New("inbox: MaxBody must be between 1 byte and 32 MiB")
	case len(config.KeySecret) > 0 && len(config.KeySecret) < 16:
		return nil, errors.New("inbox: KeySecret is shorter than 16 bytes")
	}
	for name, account := range config.Accounts {
		if name == "" || account.Receiver == nil {
			return nil, fmt.Errorf("inbox: account %q needs a name and a Receiver", name)
		}
	}

	db = observed.Database(db, config.Observer)
	kinds := Kinds(config.Prefix)
	in := &Inbox{db: db, config: config, budget: budget.New(buffered), resources: kinds[2]}
	settings := queue.Config{DB: db, Prefix: config.Prefix, Kind: kinds[0], Handle: in.route, Timeout: time.Minute, Retention: config.Retention, Logger: config.Logger}
	settings.Observer, settings.Name = config.Observer, "route"
	in.receipts = queue.New(settings)

	settings.Kind, settings.Name, settings.Handle, settings.Timeout = kinds[1], "inbox", nil, 0
	if config.Handler != nil {
		settings.Destinations = queue.Default(in.deliver)
	}
	if !config.NoKeys {
		settings.Deriver = deriver
	}
	in.deliveries = queue.New(settings)
	return in, nil
}

// Run works on what has been received until ctx ends, and then waits for the work under way.
func (in *Inbox) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { in.receipts.Run(ctx) })
	loops.Go(func() { in.deliveries.Run(ctx) })
	loops.Wait()
}
