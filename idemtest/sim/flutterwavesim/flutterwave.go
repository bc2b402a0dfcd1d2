// Package flutterwavesim simulates Flutterwave's v3 API, which has no idempotency
// keys: a repeated charge or refund moves money again.
//
// It is one account, which any secret key opens. Amounts are in major units on the
// wire, and in ISO 4217 minor units in the ledger and in Go. Where Flutterwave's
// behaviour is unconfirmed, it does what is hardest on a careless client.
//
// For a [sim.Fault], [sim.OpCharge] also creates a hosted link and [sim.OpCancel] disables one. No
// call is a [sim.OpContinue]: all that follows the buyer's step is a lookup.
package flutterwavesim

import (
	"io"
	"net/http"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

// The card tokens. Any other is refused.
const (
	// Pays is charged at once.
	Pays = "flw-t1nf-pays"
	// Declines fails, in a 200 whose outer status is "success".
	Declines = "flw-t1nf-declines"
	// DeclinesWith400 fails in a 400 that names no transaction, although there is one.
	DeclinesWith400 = "flw-t1nf-declines-400"
	// NeedsAction waits for the buyer to visit meta.authorization.redirect.
	NeedsAction = "flw-t1nf-needs-action"
	// Pending waits for [Flutterwave.Settle].
	Pending = "flw-t1nf-pending"
	// PendingValidation is like Pending, with the status "success-pending-validation".
	PendingValidation = "flw-t1nf-pending-validation"
	// Cancelled ends with the status "cancelled", as when a buyer turns the charge down on their phone.
	Cancelled = "flw-t1nf-cancelled"
	// Expired is refused in a 400, with no transaction. The message's wording is unconfirmed.
	Expired = "flw-t1nf-expired"
)

// DefaultWebhookSecret is what [New] sets [Flutterwave.WebhookSecret] to.
const DefaultWebhookSecret = "flutterwave-simulated-secret-hash"

const maxBody = 1 << 20

// Flutterwave is a simulated Flutterwave. It is safe for concurrent use once its
// fields are set.
type Flutterwave struct {
	*sim.Core
	// WebhookSecret is sent, as it is, in the verif-hash header.
	WebhookSecret string
	// AutoSettle pays each refund out right after accepting it.
	AutoSettle bool
	// EchoComments makes lookups show a refund's comments. That Flutterwave does so
	// is unconfirmed, so by default only webhooks have them.
	EchoComments bool
	// RequireRedirectURL refuses a charge on a saved card that has no redirect_url, as Flutterwave
	// does for an account whose saved cards need 3-D Secure.
	RequireRedirectURL bool

	mux *http.ServeMux

	// mu is held while an operation runs.
	mu     sync.Mutex
	lastID int64
	// The lists are oldest first.
	transactions []*transaction
	refunds      []*refund
	chargebacks  []*chargeback
	// byName has each transaction under its ID and its flw_ref, and the first that
	// paid a hosted link under the link.
	byName map[string]*transaction
	links  map[string]*link
}

var _ sim.Simulator = (*Flutterwave)(nil)

// New returns a Flutterwave with no payments.
func New() *Flutterwave {
	f := &Flutterwave{
		WebhookSecret: DefaultWebhookSecret, mux: http.NewServeMux(), lastID: 1000,
		byName: map[string]*transaction{}, links: map[string]*link{},
	}
	f.Core = sim.NewCore(dialect{}, f.Reverse)

	f.route("POST /v3/tokenized-charges", sim.OpCharge, f.chargeToken)
	f.route("POST /v3/payments", sim.OpCharge, f.createLink)
	f.route("POST /v3/payments/link/disable", sim.OpCancel, f.disableLink)
	f.route("POST /v3/charges/{ref}/capture", sim.OpCapture, f.onTransaction(f.capture))
	f.route("POST /v3/charges/{ref}/void", sim.OpCancel, f.onTransaction(f.void))
	f.route("POST /v3/charges/{ref}/refund", sim.OpRefund, f.onTransaction(f.refundPreauth))
	f.route("POST /v3/transactions/{id}/refund", sim.OpRefund, f.onTransaction(f.refundTransaction))
	f.route("POST /v3/transactions/{id}/resend-hook", sim.OpWebhook, f.onTransaction(f.resendHook))
	f.route("GET /v3/transactions/{id}/verify", sim.OpLookup, f.onTransaction(verify))
	f.route("GET /v3/transactions/verify_by_reference", sim.OpLookup, f.verifyByReference)
	f.route("GET /v3/transactions", sim.OpLookup, f.listTransactions)
	f.route("GET /v3/refunds", sim.OpLookup, f.listRefunds)
	f.route("GET /v3/refunds/{id}", sim.OpLookup, f.readRefund)
	f.route("GET /v3/chargebacks", sim.OpLookup, f.listChargebacks)
	f.route("GET /v3/settlements", sim.OpLookup, f.listSettlements)
	f.route("GET /v3/settlements/{id}", sim.OpLookup, f.readSettlement)
	f.route("/", sim.OpUnknown, func(req *request) sim.Reply {
		return failure(http.StatusNotFound, "The simulator has no "+req.call.Endpoint)
	})

	f.mux.HandleFunc("GET "+hostedPath+"{id}", f.visitLink)
	f.mux.HandleFunc("GET "+challengePath+"{id}", f.visitChallenge)
	return f
}

// ServeHTTP answers as https://api.flutterwave.com does, and serves the buyer's pages.
func (f *Flutterwave) ServeHTTP(w http.ResponseWriter, r *http.Request) { f.mux.ServeHTTP(w, r) }

func (f *Flutterwave) route(pattern, operation string, run func(*request) sim.Reply) {
	f.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		req, err := decode(w, r, operation)
		switch {
		case sim.Bearer(r) == "":
			f.Reject(w, req.call, failure(http.StatusUnauthorized, "Authorization required"))
		case err != nil:
			f.Reject(w, req.call, refuse("The body cannot be read: "+err.Error()))
		default:
			f.Serve(w, r, req.call, func() sim.Reply {
				f.mu.Lock()
				defer f.mu.Unlock()
				return run(req)
			})
		}
	})
}

// decode returns a request that can be logged even if there is an error.
func decode(w http.ResponseWriter, r *http.Request, operation string) (*request, error) {
	req := &request{id: r.PathValue("id"), flwRef: r.PathValue("ref"), query: r.URL.Query(), origin: sim.Origin(r)}
	req.call = sim.Call{Operation: operation, Endpoint: r.Method + " " + r.URL.Path, Params: req.query.Encode()}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil || len(body) == 0 {
		return req, err
	}
	params := jsontext.Value(body)
	if err := params.Format(jsontext.ReorderRawObjects(true)); err != nil {
		return req, err
	}
	req.call.Params += string(params)
	return req, json.Unmarshal(params, &req.body)
}

// onTransaction finds the transaction in the path. An ID does not pass for a
// flw_ref, nor a flw_ref for an ID.
func (f *Flutterwave) onTransaction(run func(*request, *transaction) sim.Reply) func(*request) sim.Reply {
	return func(req *request) sim.Reply {
		t := f.byName[req.id+req.flwRef]
		if t == nil || req.id != itoa(t.id) && req.flwRef != t.flwRef {
			return noTransaction()
		}
		return run(req, t)
	}
}

// newID numbers all objects in turn, so that runs repeat exactly.
func (f *Flutterwave) newID() int64 {
	f.lastID++
	return f.lastID
}

func itoa(id int64) string { return strconv.FormatInt(id, 10) }

// dialect needs only Failure, since no call has a key.
type dialect struct{ sim.Dialect }

func (dialect) Failure(status int) sim.Reply { return failure(status, http.StatusText(status)) }
