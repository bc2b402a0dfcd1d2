// Package stripesim simulates Stripe's v1 API, with state and with Stripe's rules
// for idempotency keys: PaymentIntents, their charges, refunds and disputes, Checkout
// Sessions, transfers, a little of Billing, signed webhooks and the payout report.
//
// It is one Stripe account, which any API key opens; the Stripe-Account header
// names others, which all exist except [MissingAccount]. Parameters that it does not know have no effect, but they count
// when a key is reused. A movement's reference is the metadata "idem_reference",
// or else "reference".
//
// For a [sim.Fault], [sim.OpCharge] creates a PaymentIntent, a Checkout Session or a subscription,
// [sim.OpContinue] confirms a PaymentIntent, and [sim.OpPayout] creates a transfer.
package stripesim

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sort"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/idem/idem/idemtest/sim"
)

// DefaultWebhookSecret signs the webhooks of a new [Stripe].
const DefaultWebhookSecret = "whsec_test_secret"

// MissingAccount is the one connected account that does not exist.
const MissingAccount = "acct_missing"

const maxBody = 1 << 20

// Stripe is a simulated Stripe. It is safe for concurrent use, but set its fields
// only while no call is under way.
type Stripe struct {
	*sim.Core

	// WebhookSecret signs webhooks.
	WebhookSecret string
	// AutoSettle completes a pending refund right after its reply.
	AutoSettle bool
	// SearchLag is how long search takes to find a new PaymentIntent. It starts as a
	// minute; in an outage Stripe may take an hour.
	SearchLag time.Duration
	// RedirectMethods makes this an account that offers payment methods which
	// redirect. To confirm then needs a return_url, or a way to rule those out.
	RedirectMethods bool
	// EmptyBalance refuses every transfer, for lack of funds.
	EmptyBalance bool

	mux *http.ServeMux

	// mu is held while an operation runs.
	mu sync.Mutex
	// cause is the API call that is running, if any.
	cause     cause
	serial    map[string]int
	intents   table[*intent]
	charges   table[*charge]
	refunds   table[*refund]
	disputes  table[*dispute]
	sessions  table[*session]
	transfers table[*transfer]
	billing
	// challenges are the links of 3-D Secure, live or not.
	challenges map[string]*intent
	// deadlines are what time alone will do, soonest first.
	deadlines []deadline
}

var (
	_ sim.Simulator      = (*Stripe)(nil)
	_ sim.Expirer        = (*Stripe)(nil)
	_ sim.FormPayer      = (*Stripe)(nil)
	_ sim.PayoutReverser = (*Stripe)(nil)
)

// New returns a Stripe with no payments.
func New() *Stripe {
	s := &Stripe{
		WebhookSecret: DefaultWebhookSecret, SearchLag: time.Minute,
		mux: http.NewServeMux(), serial: map[string]int{}, challenges: map[string]*intent{},
	}
	s.Core = sim.NewCore(dialect{}, s.Reverse)
	s.route("POST /v1/payment_intents", sim.OpCharge, s.createIntent)
	s.route("POST /v1/payment_intents/{id}/confirm", sim.OpContinue, s.intents.with("intent", s.confirmIntent))
	s.route("POST /v1/payment_intents/{id}/capture", sim.OpCapture, s.intents.with("intent", s.captureIntent))
	s.route("POST /v1/payment_intents/{id}/cancel", sim.OpCancel, s.intents.with("intent", s.cancelIntent))
	s.route("POST /v1/refunds", sim.OpRefund, s.createRefund)
	s.route("GET /v1/payment_intents/search", sim.OpLookup, s.searchIntents)
	routeReads(s, "payment_intents", "intent", &s.intents)
	routeReads(s, "charges", "charge", &s.charges)
	routeReads(s, "refunds", "refund", &s.refunds)
	routeReads(s, "disputes", "dispute", &s.disputes)
	s.route("GET /v1/balance_transactions/{id}", sim.OpLookup, s.getRefundTransaction)
	s.routeSessions()
	s.routeTransfers()
	s.routeBilling()
	s.mux.HandleFunc("GET "+instructionsPath+"{id}", s.visitInstructions)
	s.mux.HandleFunc("GET "+challengePath+"{id}", s.visitChallenge)
	s.route("/", sim.OpUnknown, unknownURL)
	return s
}

// ServeHTTP answers as https://api.stripe.com does.
func (s *Stripe) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// lock begins an operation, once what time alone does has been done.
func (s *Stripe) lock() {
	s.mu.Lock()
	s.cause = cause{}
	for len(s.deadlines) > 0 && !s.Clock.Now().Before(s.deadlines[0].at) {
		due := s.deadlines[0]
		s.deadlines = s.deadlines[1:]
		due.do()
	}
}

type deadline struct {
	at time.Time
	do func()
}

// at plans something for the first operation from that time on.
func (s *Stripe) at(when time.Time, do func()) {
	i := sort.Search(len(s.deadlines), func(i int) bool { return s.deadlines[i].at.After(when) })
	s.deadlines = slices.Insert(s.deadlines, i, deadline{when, do})
}

// request is a call, decoded.
type request struct {
	sim.Call
	form
	// site is the scheme and host that the call went to.
	site string
	path string
	// version is the API version that the call names, if any.
	version string
	// id is the {id} in the path.
	id string
	// publishableKey and clientSecret come from the buyer's browser.
	publishableKey, clientSecret string
}

func (s *Stripe) route(pattern, operation string, run func(*request) sim.Reply) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		req, err := decode(w, r, operation)
		if req.Key != "" {
			w.Header().Set(keyHeader, req.Key)
		}
		switch {
		case !hasAPIKey(r) && (req.publishableKey == "" || req.clientSecret == ""):
			s.Reject(w, req.Call, invalid(http.StatusUnauthorized, "", "", "No API key was given. Send any key as 'Authorization: Bearer KEY'."))
		case req.Account == MissingAccount:
			s.Reject(w, req.Call, invalid(http.StatusForbidden, "account_invalid", "", "The key has no access to that account, or it does not exist."))
		case err != nil:
			s.Reject(w, req.Call, invalid(http.StatusBadRequest, "", "", "The parameters cannot be read: "+err.Error()))
		case utf8.RuneCountInString(req.Key) > maxKey:
			s.Reject(w, req.Call, invalid(http.StatusBadRequest, "", "", fmt.Sprintf("An idempotency key has at most %d characters.", maxKey)))
		default:
			s.Serve(w, r, req.Call, func() sim.Reply {
				s.lock()
				defer s.mu.Unlock()
				s.cause = cause{request: s.newID("req"), key: req.Key}
				return run(req)
			})
		}
	})
}

// decode returns a request that can be logged even if there is an error.
func decode(w http.ResponseWriter, r *http.Request, operation string) (*request, error) {
	req := &request{site: sim.Origin(r), path: r.URL.Path, id: r.PathValue("id"), version: r.Header.Get("Stripe-Version"), Call: sim.Call{
		Account: r.Header.Get("Stripe-Account"), Operation: operation, Endpoint: r.Method + " " + r.URL.Path,
	}}
	if r.Method == http.MethodPost {
		req.Key = r.Header.Get(keyHeader)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return req, err
	}
	req.values, err = url.ParseQuery(string(body) + "&" + r.URL.RawQuery)
	req.publishableKey = req.values.Get("key")
	req.clientSecret = req.values.Get("client_secret")
	req.values.Del("key")
	req.values.Del("client_secret")
	req.Params = req.values.Encode()
	return req, err
}

func hasAPIKey(r *http.Request) bool {
	if key, _, ok := r.BasicAuth(); ok {
		return key != ""
	}
	return sim.Bearer(r) != ""
}

func unknownURL(req *request) sim.Reply {
	return invalid(http.StatusNotFound, "", "", "The simulator has no "+req.Endpoint+".")
}

// newID numbers each kind of object in turn, so that runs repeat exactly.
func (s *Stripe) newID(prefix string) string {
	s.serial[prefix]++
	return fmt.Sprintf("%s_%d", prefix, s.serial[prefix])
}
