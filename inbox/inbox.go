// Package inbox takes providers' webhooks so that none is lost and none acts twice.
//
// A webhook is verified and stored, as a receipt, before it is acknowledged. Three rules follow:
//
//  1. Identity: a redelivery is only acknowledged, and one whose stable fields differ is quarantined.
//  2. Duplicates: two events that report the same change to a resource have one effect.
//  3. Order: a late event is still handled, marked stale.
//
// An event about one of package payment's records is applied to that record instead.
package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/store"
)

const (
	defaultMaxBody = 1 << 20
	// buffered is the budget for all bodies in memory, which anyone can send.
	buffered = 128 << 20

	// These name the two queues, in the store and to an observer.
	receiptsName   = "route"
	deliveriesName = "inbox"
)

// Config sets up an [Inbox]. The instances on a store may differ in their accounts, destinations and
// Payments: each takes only the work that it can do, and the rest waits for another.
type Config struct {
	// Accounts are the senders, under names of your own. For payments, use the same names.
	Accounts map[string]Account
	// FindAccount, if set, finds the accounts that are not in Accounts, such as tenants' that come and go.
	// It returns the zero Account for a name that it does not know. It is called several times for each
	// webhook, and first before the signature is checked, so it should be quick.
	FindAccount func(ctx context.Context, name string) (Account, error)
	// Handler gets each event. Once any instance has run with one, events wait for such an instance.
	// Until then they are only applied to Payments, and recorded.
	Handler event.Handler
	// Destinations get the events that they select, beside Handler, which is the destination "default".
	Destinations []event.Destination
	// NoKeys says that handlers derive no downstream keys, which saves a write for each event of a backlog.
	NoKeys bool
	// Payments, a *payment.Service, takes the events that are about its records. Without it, an
	// event that may be about a payment in the store waits for an instance that has it.
	Payments Payments

	// Retention is how long an event is kept, and so known again, after it is done. The default is
	// 90 days. Unfinished work never expires.
	Retention time.Duration
	// MaxBody is the largest webhook in bytes. The default is 1 MiB.
	MaxBody int

	// Prefix, KeySecret and Downstream are as in idem.Config.
	Prefix     string
	KeySecret  []byte
	Downstream downstream.Config
	// Logger is [slog.Default] by default.
	Logger *slog.Logger
	// Observer, if set, is told of each webhook, try at an event and store call.
	Observer observe.Observer
}

// Inbox receives webhooks and gives them to a handler. Any number of instances may share a store.
type Inbox struct {
	db     store.Database
	config Config
	kinds  kinds
	budget *budget.Budget

	accountsMu sync.Mutex
	accounts   map[string]*accountState

	receipts, deliveries *queue.Queue
	resources            resourceWriter
	// direct has a value for each direct try that is under way.
	direct chan struct{}
	// failing has the names of the destinations whose last call failed.
	failing sync.Map
}

// kinds are the kinds of record of one prefix. Their stored names are those of format 1.
type kinds struct{ receipt, delivery, resource, payment, payout store.Kind }

func kindsFor(prefix string) kinds {
	return kinds{
		receipt: queue.KindFor("hook", prefix), delivery: queue.KindFor("relay", prefix), resource: queue.KindFor("thing", prefix),
		payment: queue.KindFor("pay", prefix), payout: queue.KindFor("payout", prefix),
	}
}

func (c *Config) check() error {
	switch {
	case c.Retention < 0:
		return errors.New("inbox: Retention is negative")
	case c.MaxBody < 0 || c.MaxBody > buffered/4:
		return errors.New("inbox: MaxBody must be between 1 byte and 32 MiB")
	case len(c.KeySecret) > 0 && len(c.KeySecret) < 16:
		return errors.New("inbox: KeySecret is shorter than 16 bytes")
	}
	for name, account := range c.Accounts {
		if name == "" || account.Receiver == nil {
			return fmt.Errorf("inbox: account %q needs a name and a Receiver", name)
		}
	}
	return nil
}

// New returns an inbox that keeps its records in db. Start [Inbox.Run] beside it.
func New(db store.Database, config Config) (*Inbox, error) {
	if db == nil {
		return nil, errors.New("inbox: the store is nil")
	}
	if err := config.check(); err != nil {
		return nil, err
	}
	deriver, err := downstream.New(config.Downstream)
	if err != nil {
		return nil, fmt.Errorf("inbox: Downstream is wrong: %w", err)
	}
	config.Retention = cmp.Or(config.Retention, queue.DefaultRetention)
	config.MaxBody = cmp.Or(config.MaxBody, defaultMaxBody)
	config.Logger = cmp.Or(config.Logger, slog.Default())

	in := &Inbox{
		db: observed.Database(db, config.Observer), config: config, kinds: kindsFor(config.Prefix), accounts: map[string]*accountState{},
		budget: budget.New(buffered), direct: make(chan struct{}, directTries),
	}
	in.resources = resourceWriter{in: in, waiting: map[string]*resourceWaiters{}}
	destinations, err := queue.NewDestinations(config.Handler, config.Destinations, in.workOnDelivery)
	if err != nil {
		return nil, fmt.Errorf("inbox: %w", err)
	}
	if config.NoKeys {
		deriver = nil
	}
	in.openQueues(destinations, deriver)
	return in, nil
}

func (in *Inbox) openQueues(destinations []queue.Destination, deriver *downstream.Deriver) {
	c := &in.config
	shared := queue.Config{DB: in.db, Prefix: c.Prefix, Retention: c.Retention, Logger: c.Logger, Observer: c.Observer}

	receipts := shared
	receipts.Kind = in.kinds.receipt
	receipts.Name = receiptsName
	receipts.Handle = in.workOnReceipt
	receipts.Accepts = in.accepts
	receipts.Limit = receiptWorkers
	receipts.Timeout = routeTimeout + handlerTimeout
	receipts.Upgrade = upgradeReceipt
	if c.Handler != nil {
		receipts.Deriver = deriver
	}
	in.receipts = queue.New(receipts)

	deliveries := shared
	deliveries.Kind = in.kinds.delivery
	deliveries.Name = deliveriesName
	deliveries.Timeout = handlerTimeout
	deliveries.Destinations = destinations
	deliveries.Deriver = deriver
	deliveries.Upgrade = func(m *queue.Message) { m.Audience = queue.AnyFormat }
	in.deliveries = queue.New(deliveries)
}

// SetDestinations replaces [Config.Destinations] while the inbox runs. If it returns an error, nothing
// has changed. The store remembers a destination that is left out, so its events wait.
func (in *Inbox) SetDestinations(ctx context.Context, destinations []event.Destination) error {
	own, err := queue.NewDestinations(in.config.Handler, destinations, in.workOnDelivery)
	if err != nil {
		return fmt.Errorf("inbox: %w", err)
	}
	in.deliveries.SetDestinations(ctx, own)
	return nil
}

// Run works on what has been received until ctx ends, and then waits for the work under way.
func (in *Inbox) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { in.receipts.Run(ctx) })
	loops.Go(func() { in.deliveries.Run(ctx) })
	loops.Wait()
}
