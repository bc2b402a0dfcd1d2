// Package paypalsim simulates PayPal's Orders v2 and Payments v2, its payouts, its disputes, its
// transaction search and its webhooks, with state and with PayPal's rules for request IDs.
//
// It is one merchant account. Any client ID and secret get an access token, and no
// other token is accepted. In the ledger and in events, a payment goes by its
// order's ID, and a payout by its batch's. HUF, JPY and TWD have no minor unit here, as at PayPal.
//
// For a [sim.Fault], [sim.OpCharge] creates an order, and [sim.OpContinue] captures or authorizes
// one that the buyer has approved. [sim.OpCapture] and [sim.OpCancel] act on an authorization.
package paypalsim

import (
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

// The test instruments: each is a vault_id, under payment_source.paypal or
// payment_source.card. Any other is refused.
const (
	// Pays pays at once.
	Pays = "vault-pays"
	// Declines gets 422 as a wallet. As a card it gets 201 and a COMPLETED order,
	// whose capture is DECLINED or whose authorization is DENIED.
	Declines = "vault-declines"
	// NeedsAction waits for the buyer to follow the payer-action link.
	NeedsAction = "vault-needs-action"
	// Pending is an eCheck: the payment and its refunds wait for [PayPal.Settle].
	Pending = "vault-pending"
)

const maxBody = 1 << 20

// PayPal is a simulated PayPal. It is safe for concurrent use. Set its fields
// before the first call.
type PayPal struct {
	*sim.Core
	// WebhookID is part of what is signed. It starts as [DefaultWebhookID].
	WebhookID string
	// CertOrigin is the scheme and host in each webhook's PAYPAL-CERT-URL. If it is
	// empty, they are those at which the event's order was created.
	CertOrigin string
	// AutoSettle completes a pending refund or payout right after its reply.
	AutoSettle bool
	// AllowDuplicateInvoices is the account setting that turns DUPLICATE_INVOICE_ID off.
	AllowDuplicateInvoices bool
	// ScanLimit is the most transactions that one search lists. It starts as 10,000.
	ScanLimit int
	// PayoutLimit, if it is set, is the total above which a batch gets INSUFFICIENT_FUNDS.
	PayoutLimit int64
	// HideRepeatedBatch leaves the link to the first batch out of the refusal of a repeated
	// sender_batch_id, as some integrators have seen PayPal do.
	HideRepeatedBatch bool

	mux           *http.ServeMux
	transmissions atomic.Int64
	// refunding has the captures that a refund call is at work on.
	refunding sync.Map

	// mu is held while an operation runs.
	mu           sync.Mutex
	serial       map[string]int
	tokens       map[string]time.Time
	orders       map[string]*order
	transactions map[string]*transaction
	history      []change
	disputes     []*dispute
	invoices     map[invoice]bool
	events       map[string]emittedEvent
	// replays shows, by request ID, the present state of what its call made.
	replays map[string]func() sim.Reply
	// authorizations and unclaimed wait for their time to run out, the oldest first.
	authorizations []*transaction
	unclaimed      []*payoutItem

	batches         map[string]*batch
	batchesBySender map[string]*batch
	pendingBatches  []*batch
	payoutItems     map[string]*payoutItem
	// paidItems are those whose money has left, the oldest first.
	paidItems []*payoutItem
}

var _ sim.Simulator = (*PayPal)(nil)

// New returns a PayPal with no payments.
func New() *PayPal {
	s := &PayPal{
		WebhookID: DefaultWebhookID, ScanLimit: 10_000, mux: http.NewServeMux(),
		serial: map[string]int{}, tokens: map[string]time.Time{}, orders: map[string]*order{}, transactions: map[string]*transaction{},
		invoices: map[invoice]bool{}, events: map[string]emittedEvent{}, replays: map[string]func() sim.Reply{},
		batches: map[string]*batch{}, batchesBySender: map[string]*batch{}, payoutItems: map[string]*payoutItem{},
	}
	s.Core = sim.NewCore(dialect{s}, s.Reverse)
	s.route("POST /v1/oauth2/token", sim.OpToken, s.grantToken)
	s.route("POST /v2/checkout/orders", sim.OpCharge, s.createOrder)
	s.route("GET /v2/checkout/orders/{id}", sim.OpLookup, s.readOrder)
	s.route("POST /v2/checkout/orders/{id}/capture", sim.OpContinue, s.completeOrder(intentCapture, "ORDER_ALREADY_CAPTURED"))
	s.route("POST /v2/checkout/orders/{id}/authorize", sim.OpContinue, s.completeOrder(intentAuthorize, "ORDER_ALREADY_AUTHORIZED"))
	s.route("POST /v2/payments/authorizations/{id}/capture", sim.OpCapture, s.with(authorization, s.captureAuthorization))
	s.route("POST /v2/payments/authorizations/{id}/void", sim.OpCancel, s.with(authorization, s.voidAuthorization))
	s.route("POST /v2/payments/captures/{id}/refund", sim.OpRefund, s.with(capture, s.refundCapture))
	for _, k := range []kind{authorization, capture, refund} {
		s.route("GET /v2/payments/"+string(k)+"s/{id}", sim.OpLookup, s.with(k, readTransaction))
	}
	s.route("POST "+payoutsPath, sim.OpPayout, s.createBatch)
	s.route("GET "+payoutsPath+"/{id}", sim.OpLookup, s.readBatch)
	s.route("GET "+payoutsPath+"-item/{id}", sim.OpLookup, s.readItem)
	s.route("POST "+payoutsPath+"-item/{id}/cancel", sim.OpOther, s.cancelItem)
	s.route("GET /v1/customer/disputes", sim.OpLookup, s.listDisputes)
	s.route("GET /v1/customer/disputes/{id}", sim.OpLookup, s.readDispute)
	s.route("GET /v1/reporting/transactions", sim.OpLookup, s.scan)
	s.route("POST /v1/notifications/verify-webhook-signature", sim.OpWebhook, s.verifySignature)
	s.route("POST /v1/notifications/webhooks-events/{id}/resend", sim.OpWebhook, s.resendEvent)
	s.route("/", sim.OpUnknown, func(*request) sim.Reply { return notFound() })
	s.mux.HandleFunc("GET "+certPath, serveCertificate)
	s.mux.HandleFunc("GET "+buyerPath, s.playBuyer)
	return s
}

// ServeHTTP answers as PayPal's REST API does.
func (s *PayPal) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// request is a call, read to its end.
type request struct {
	sim.Call
	// id is the {id} in the path.
	id     string
	origin string
	query  url.Values
	body   []byte
	// whole says that the caller prefers a whole object to its ID, status and links.
	whole bool
}

type handler func(*request) sim.Reply

func (s *PayPal) route(pattern, operation string, run handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		req, err := read(w, r, operation)
		media, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		switch refusal, ok := s.authenticate(r, operation); {
		case !ok:
			s.Reject(w, req.Call, refusal)
		case err != nil:
			s.Reject(w, req.Call, invalid("MALFORMED_REQUEST_JSON", ""))
		case media != "application/json" && slices.Contains([]string{sim.OpCharge, sim.OpContinue, sim.OpCapture, sim.OpRefund, sim.OpPayout, sim.OpWebhook}, operation):
			s.Reject(w, req.Call, failure(http.StatusUnsupportedMediaType))
		case len(req.Key) > maxKey:
			s.Reject(w, req.Call, invalid("INVALID_STRING_LENGTH", keyHeader))
		default:
			s.serve(w, r, req, run)
		}
	})
}

func (s *PayPal) serve(w http.ResponseWriter, r *http.Request, req *request, run handler) {
	// Unconfirmed: a refund call that is under way turns away all others on its capture.
	if req.Operation == sim.OpRefund {
		if _, busy := s.refunding.LoadOrStore(req.id, true); busy {
			s.Reject(w, req.Call, inProgress())
			return
		}
		defer s.refunding.Delete(req.id)
	}
	s.Serve(w, r, req.Call, func() sim.Reply {
		defer s.lock()()
		return run(req)
	})
}

// lock takes s.mu, and first does what time alone has brought about.
func (s *PayPal) lock() (unlock func()) {
	s.mu.Lock()
	s.voidLapsed()
	s.returnUnclaimed()
	return s.mu.Unlock
}

// read returns a request that can be logged even if there is an error.
func read(w http.ResponseWriter, r *http.Request, operation string) (req *request, err error) {
	req = &request{
		Call: sim.Call{Operation: operation, Endpoint: r.Method + " " + r.URL.Path},
		id:   r.PathValue("id"), origin: sim.Origin(r), query: r.URL.Query(),
		whole: strings.Contains(r.Header.Get("Prefer"), "return=representation"),
	}
	req.body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	switch operation {
	case sim.OpLookup:
		req.Params = req.query.Encode()
	case sim.OpCharge, sim.OpContinue, sim.OpCapture, sim.OpCancel, sim.OpRefund, sim.OpPayout:
		if operation != sim.OpPayout {
			req.Key = r.Header.Get(keyHeader)
		}
		if err == nil && len(req.body) > 0 {
			params := jsontext.Value(req.body).Clone()
			err = params.Canonicalize()
			req.Params = string(params)
		}
	}
	return req, err
}

// decode reads the request's JSON, if it has any, and reports whether it could.
func decode[T any](req *request) (in T, ok bool) {
	ok = len(req.body) == 0 || json.Unmarshal(req.body, &in) == nil
	return in, ok
}

// newID numbers each kind of object in turn, so that runs repeat exactly. Like
// PayPal's own, an ID has 17 capitals and digits.
func (s *PayPal) newID(prefix string) string {
	s.serial[prefix]++
	return fmt.Sprintf("%s%0*d", prefix, 17-len(prefix), s.serial[prefix])
}
