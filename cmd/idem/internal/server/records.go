package server

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// OpenRecords returns the payments and the inbox of a config that has providers. They do no
// background work until they are run.
func OpenRecords(db store.Database, config *config.Config, logger *slog.Logger) (*payment.Service, *inbox.Inbox, error) {
	paymentSettings, inboxSettings := *config.Payments, *config.Inbox
	paymentSettings.Logger, inboxSettings.Logger = logger, logger
	payments, err := payment.New(db, paymentSettings)
	if err != nil {
		return nil, nil, err
	}
	// An instance with no API key shares the store with those that have one, and so their payments.
	inboxSettings.Payments = payments
	webhooks, err := inbox.New(db, inboxSettings)
	return payments, webhooks, err
}

// withWebhooks takes /webhooks/NAME for each account that has a receiver, and leaves all else to rest.
func (s *Server) withWebhooks(rest http.Handler, accounts map[string]inbox.Account) http.Handler {
	endpoints := map[string]http.Handler{}
	for name := range accounts {
		endpoints["/webhooks/"+name] = s.inbox.Handler(name)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := strings.TrimSuffix(r.URL.Path, "/")
		endpoint := endpoints[path]
		if endpoint == nil {
			rest.ServeHTTP(w, r)
			return
		}
		r.Pattern = path // as a ServeMux would, for the trace
		endpoint.ServeHTTP(w, r)
	})
}
