// Package adyensim simulates Adyen's Checkout API v72, with state, webhooks and
// Adyen's rules for idempotency keys.
//
// It is one company account, which any API key opens, with any merchant accounts.
// Each Host is a region: regions share their payments, and not their keys. As at
// Adyen, no call reads a payment, and a capture, cancel or refund is only received:
// its outcome comes by webhook, after [Adyen.Settle].
//
// A [sim.Fault] strikes /payments as [sim.OpCharge], /payments/details as [sim.OpContinue], and both
// kinds of cancel as [sim.OpCancel].
package adyensim

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

// The values of storedPaymentMethodId. Any other is refused.
const (
	// Pays is authorised.
	Pays = "stored_pays"
	// Declines is refused, with HTTP 200.
	Declines = "stored_declines"
	// NeedsAction redirects the buyer to 3-D Secure.
	NeedsAction = "stored_needs_action"
	// Pending is authorised at [Adyen.Settle].
	Pending = "stored_pending"
)

// DefaultWebhookSecret is the HMAC key of a new simulator.
const DefaultWebhookSecret = "0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF"

const maxBody = 1 << 20

// Adyen is a simulated Adyen. It is safe for concurrent use; set its fields while
// no call or delivery is under way.
type Adyen struct {
	*sim.Core
	// WebhookSecret is the HMAC key. Unless it is hexadecimal, webhooks go unsigned.
	WebhookSecret string
	// AutoSettle finishes each capture, cancel and refund as soon as it is received.
	AutoSettle bool
	// MultipleCaptures keeps the rest of an authorization open after a partial
	// capture. Adyen releases it unless an account is set up otherwise.
	MultipleCaptures bool
	// OfferClosed is the webhook setting that sends OFFER_CLOSED for a checkout that the buyer has
	// abandoned. Without it, the checkout closes in silence.
	OfferClosed bool
	// DisputeReferences is the account setting that gives a dispute's later events its
	// pspReference and an originalReference. Without it they name only the payment.
	DisputeReferences bool
	// NoTransientError leaves "transient-error: true" off the errors 703, 704 and
	// 705. A [sim.Refuse] gives those with status 503, 409 or 422, and 429.
	NoTransientError bool

	mux *http.ServeMux

	// mu is held while an operation runs.
	mu     sync.Mutex
	serial int
	// payments has each payment under its pspReference, and those of its captures.
	payments      map[string]*payment
	links         map[string]*payment
	results       map[string]*payment
	latest        map[merchantReference]*payment
	modifications map[string]*modification
	// eventDates has the date of each payment's last event.
	eventDates map[string]time.Time
	// unsettled is what Settle will do, in the order in which it was accepted.
	unsettled []func()
	// authorizations may yet expire.
	authorizations []*payment
	// offers are the checkouts that may still wait for their buyers.
	offers []*payment
	// reports has those that were announced, by their names.
	reports     map[string][]byte
	lastPayment *request
}

var _ sim.Simulator = (*Adyen)(nil)

// New returns an Adyen with no payments.
func New() *Adyen {
	a := &Adyen{
		WebhookSecret: DefaultWebhookSecret, mux: http.NewServeMux(),
		payments: map[string]*payment{}, links: map[string]*payment{}, results: map[string]*payment{},
		latest: map[merchantReference]*payment{}, modifications: map[string]*modification{}, eventDates: map[string]time.Time{},
		reports: map[string][]byte{},
	}
	a.Core = sim.NewCore(dialect{a}, a.Reverse)
	a.route("/payments", sim.OpCharge, a.createPayment)
	a.route("/payments/details", sim.OpContinue, a.paymentDetails)
	a.route("/payments/{id}/captures", sim.OpCapture, a.modify(eventCapture))
	a.route("/payments/{id}/cancels", sim.OpCancel, a.modify(eventCancel))
	a.route("/payments/{id}/refunds", sim.OpRefund, a.modify(eventRefund))
	a.route("/cancels", sim.OpCancel, a.cancelByReference)
	a.mux.HandleFunc("GET "+linkPath+"{token}", a.playBuyer)
	a.mux.HandleFunc("GET "+reportPath+"{merchant}/{name}", a.serveReport)
	a.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		call := newCall(r, sim.OpUnknown)
		a.Reject(w, call, failure(http.StatusNotFound, "000", "validation", "The simulator has no "+call.Endpoint))
	})
	return a
}

// ServeHTTP answers as https://checkout-test.adyen.com does.
func (a *Adyen) ServeHTTP(w http.ResponseWriter, r *http.Request) { a.mux.ServeHTTP(w, r) }

func newCall(r *http.Request, operation string) sim.Call {
	return sim.Call{Account: strings.ToLower(r.Host), Operation: operation, Endpoint: r.Method + " " + r.URL.Path}
}

func (a *Adyen) route(path, operation string, run func(*request) sim.Reply) {
	handler := func(w http.ResponseWriter, r *http.Request) {
		call := newCall(r, operation)
		call.Key = r.Header.Get(keyHeader)
		if call.Key != "" {
			w.Header().Set(keyHeader, call.Key)
		}
		req := &request{id: r.PathValue("id"), key: call.Key, origin: sim.Origin(r)}
		var err error
		call.Params, err = decode(http.MaxBytesReader(w, r.Body, maxBody), req)
		switch _, password, _ := r.BasicAuth(); {
		case r.Header.Get("X-API-Key") == "" && password == "":
			a.Reject(w, call, failure(http.StatusUnauthorized, "000", "security", "No API key was given. Send any key as X-API-Key"))
		case err != nil:
			a.Reject(w, call, failure(http.StatusBadRequest, "702", "validation", "The body cannot be read: "+err.Error()))
		case len(call.Key) > maxKey:
			a.Reject(w, call, invalid("702", fmt.Sprintf("An idempotency key has at most %d characters", maxKey)))
		default:
			a.Serve(w, r, call, func() sim.Reply {
				a.mu.Lock()
				defer a.mu.Unlock()
				return run(req)
			})
		}
	}
	a.mux.HandleFunc("POST /v72"+path, handler)
	a.mux.HandleFunc("POST /checkout/v72"+path, handler) // live endpoints
}

// decode fills req, and returns the body with its members in order.
func decode(body io.Reader, req *request) (params string, err error) {
	text, err := io.ReadAll(body)
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(text, req); err != nil {
		return "", err
	}
	value := jsontext.Value(text)
	err = value.Canonicalize(jsontext.CanonicalizeRawInts(false))
	return string(value), err
}

// newID returns a pspReference. They are numbered, so that runs repeat exactly.
func (a *Adyen) newID() string {
	a.serial++
	return fmt.Sprintf("PSP%013d", a.serial)
}
