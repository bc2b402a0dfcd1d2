// Package proxy is the outbound proxy, through which a provider's SDK in any language gets what
// provider.Transport gives Go.
//
// It has no rules of its own for running a call once. A call is a claim, as a guarded request is, and
// its work is one write through a Transport.
package proxy

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/observed"
	"github.com/idem/idem/observe"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/descriptor"
	"github.com/idem/idem/store"
)

const (
	// DefaultTimeout is shorter than the 80 seconds after which Stripe's SDKs give up.
	DefaultTimeout = time.Minute

	defaultClaimTTL = 30 * time.Second
	defaultBudget   = 256 << 20
	// wait is how long a repeat waits for a call that is under way.
	wait = 10 * time.Second
)

// Config is what all accounts share. Each zero value stands for a default.
type Config struct {
	Prefix string
	// ClaimTTL is how long a call stays in progress after its proxy has died.
	ClaimTTL time.Duration
	// MaxBuffered bounds the bytes that calls hold in memory.
	MaxBuffered int
	Observer    observe.Observer
}

// Account is one account at a provider.
type Account struct {
	// Name is that of its table.
	Name string
	descriptor.Proxy
	Downstream downstream.Config
	// Timeout bounds a call with its retries.
	Timeout time.Duration
	// TTL is how long a reply is kept. The default depends on the call's origin.
	TTL time.Duration
	// Trusted may call the proxy, besides programs on this machine.
	Trusted []netip.Prefix
	// Base sends the calls. The default is [provider.DefaultBase].
	Base http.RoundTripper
}

// Service keeps the calls of any number of accounts in one store.
type Service struct {
	config  Config
	manager *claim.Manager
}

// New returns a service that keeps its records in st.
func New(st store.Store, config Config, logger *slog.Logger) *Service {
	if db, ok := st.(store.Database); ok {
		// A request's call writes two records, which a database commits with one sync.
		st = observed.Database(db, config.Observer)
	} else {
		st = observed.Store(st, config.Observer)
	}
	return &Service{config: config, manager: claim.NewManager(claim.Config{
		Store: st, Logger: logger, Budget: budget.New(int64(cmp.Or(config.MaxBuffered, defaultBudget))),
	})}
}

// Shutdown waits until the outcomes of the calls under way are stored. Call it once the listeners have stopped.
func (s *Service) Shutdown(ctx context.Context) error { return s.manager.Drain(ctx) }

// Handler returns the handler of an account's listener.
func (s *Service) Handler(account Account) (http.Handler, error) {
	account.Timeout = cmp.Or(account.Timeout, DefaultTimeout)
	account.Base = cmp.Or(account.Base, provider.DefaultBase)
	if account.Profile.Sort == nil {
		account.Profile.Sort = provider.SortByStatus
	}
	h := &handler{Service: s, account: account, own: ownCredential(&account.Proxy)}
	var err error
	h.target, err = url.Parse(account.URL)
	if err != nil {
		return nil, err
	}
	h.deriver, err = downstream.New(account.Downstream)
	if err != nil {
		return nil, err
	}
	h.rules, err = fingerprint.Compile(fingerprint.Fields{Headers: account.ParameterHeaders})
	if err != nil {
		return nil, err
	}
	h.transport = provider.Transport{Profile: account.Profile, Base: account.Base, Timeout: account.Timeout, Observer: s.config.Observer}
	return h, nil
}
