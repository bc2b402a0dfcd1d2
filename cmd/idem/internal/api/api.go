// Package api serves /v1: payments, refunds and what an operator can see and do.
//
// Each operation is declared once, with the Go types of its body and its reply. The
// handler and the OpenAPI document both come from that declaration.
package api

import (
	"log/slog"
	"net/http"
	"strings"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

// Config sets up an [API].
type Config struct {
	// Records has the records of every kind.
	Records *admin.Service
	// Payments is nil if the server has no provider.
	Payments *payment.Service
	// Store is the guard's, and keeps the effects of guarded requests.
	Store store.Store
	// MaxConnections is that of the listener. No provider account is given all of them.
	MaxConnections int
	Logger         *slog.Logger
}

// API is the handler of /v1. It must get each request before any [http.ServeMux], which
// would redirect an ID such as ".." to another record's path.
type API struct {
	records  *admin.Service
	payments *payment.Service
	store    store.Store
	logger   *slog.Logger
	tokens   tokens
	budget   *budget.Budget
	load     *accountLoad
}

// New returns a handler that is closed until it has tokens.
func New(config Config) *API {
	return &API{
		records: config.Records, payments: config.Payments, store: config.Store, logger: config.Logger,
		budget: budget.New(buffered), load: newAccountLoad(config.MaxConnections),
	}
}

// WithTokens returns a handler that shares a's limits. The token admin opens all of /v1, payments only
// /v1/payments, and payouts only /v1/payouts. An empty one opens nothing.
func (a *API) WithTokens(admin, payments, payouts string) *API {
	opened := *a
	opened.tokens = tokens{admin: newToken(admin), payments: newToken(payments), payouts: newToken(payouts)}
	return &opened
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := a.serve(w, r); err != nil {
		p := problemOf(err)
		if p.Status >= http.StatusInternalServerError && r.Context().Err() == nil {
			a.logger.Error("an API call failed", "method", r.Method, "path", r.URL.Path, "status", p.Status, "error", err)
		}
		sendProblem(w, r, p)
	}
}

func (a *API) serve(w http.ResponseWriter, r *http.Request) error {
	path := pathAsSent(r.URL)
	if err := a.tokens.authorize(r, path); err != nil {
		return err
	}
	if a.payments == nil && (isPayments(path) || isPayouts(path)) {
		return notFound.with("This server makes no payments: its file has no [provider.NAME] table.")
	}

	share := a.budget.Share()
	defer share.Release()
	admitted, err := admit(r, &share)
	if err != nil {
		return err
	}

	segments := strings.SplitN(path, "/", maxSegments+1)
	var allowed []string
	for _, op := range operations {
		if !op.matches(segments) {
			continue
		}
		if op.method == r.Method {
			r.Pattern = op.path // as a ServeMux would, for the trace
			return op.serve(a, w, admitted, op.target(segments))
		}
		allowed = append(allowed, op.method)
	}
	if len(allowed) == 0 {
		return notFound.with("There is no such path. None ends in a slash, and a slash in an ID is written %2F.")
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	detail := "This path takes " + strings.Join(allowed, " or ") + "."
	if r.Method == http.MethodPut && isPayments(path) {
		detail += " A payment is at /v1/payments/{merchant}/{order}/{attempt}."
	}
	return wrongMethod.with(detail)
}
