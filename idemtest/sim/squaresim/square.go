// Package squaresim simulates Square's v2 API for payments, refunds, locations,
// disputes and payouts, with state and with Square's rules for idempotency keys.
//
// It is one seller with two locations, which any access token opens. Fields that
// it does not know have no effect, but they count when a key is reused. A
// [sim.Refuse] with status 402 gives TEMPORARY_ERROR.
//
// No call is a [sim.OpContinue]: a buyer's steps come before the payment.
package squaresim

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/idemtest/sim"
)

const (
	// MerchantID is the seller's ID.
	MerchantID = "MSIMULATED"
	// MainLocation takes the payments that name no location.
	MainLocation = "LMAIN"
	// OtherLocation has payments and payouts that lists leave out unless asked.
	OtherLocation = "LOTHER"
	// DefaultWebhookSecret is the signature key of a new simulator.
	DefaultWebhookSecret = "square-simulated-signature-key"

	maxBody = 1 << 20
)

// Square is a simulated Square. Set its fields before the first call; it is then
// safe for concurrent use.
type Square struct {
	*sim.Core
	// WebhookSecret is the key that signs webhooks.
	WebhookSecret string
	// AutoSettle completes each refund right after its reply, which says PENDING.
	AutoSettle bool
	// Currency, if set, is the only one that the seller takes, as a real one has.
	Currency string

	mux *http.ServeMux

	// mu is held while an operation runs.
	mu       sync.Mutex
	serial   map[string]int
	payments table[payment]
	refunds  table[refund]
	disputes table[dispute]
	// authorized are the payments that may yet expire, oldest first.
	authorized []*row[payment]
	byKey      map[string]*row[payment]
	spent      map[string]bool
}

var _ sim.Simulator = (*Square)(nil)

// New returns a Square with no payments.
func New() *Square {
	s := &Square{
		WebhookSecret: DefaultWebhookSecret, mux: http.NewServeMux(),
		serial: map[string]int{}, byKey: map[string]*row[payment]{}, spent: map[string]bool{UsedToken: true},
		payments: table[payment]{name: "payment", lag: ListLag, defaultLocation: MainLocation},
		refunds:  table[refund]{name: "refund", lag: ListLag},
		disputes: table[dispute]{name: "dispute"},
	}
	s.Core = sim.NewCore(dialect{}, s.Reverse)
	s.route("POST /v2/payments", sim.OpCharge, s.createPayment)
	s.route("POST /v2/payments/{id}/complete", sim.OpCapture, s.completePayment)
	s.route("POST /v2/payments/{id}/cancel", sim.OpCancel, s.cancelPayment)
	s.route("POST /v2/payments/cancel", sim.OpCancel, s.cancelByKey)
	s.route("POST /v2/refunds", sim.OpRefund, s.createRefund)
	for path, read := range map[string]func(*request) sim.Reply{
		"payments": s.payments.list, "payments/{id}": s.payments.read,
		"refunds": s.refunds.list, "refunds/{id}": s.refunds.read,
		"disputes": s.disputes.list, "disputes/{id}": s.disputes.read,
		"locations": s.listLocations, "locations/{id}": s.readLocation,
		"payouts": s.listPayouts, "payouts/{id}": s.readPayout, "payouts/{id}/payout-entries": s.listPayoutEntries,
	} {
		s.route("GET /v2/"+path, sim.OpLookup, read)
	}
	s.route("/", sim.OpUnknown, func(req *request) sim.Reply { return notFound(req.Endpoint) })
	return s
}

// ServeHTTP answers as https://connect.squareup.com does.
func (s *Square) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// Settle implements [sim.Simulator].
func (s *Square) Settle() {
	defer s.lock()()
	for _, p := range s.payments.rows {
		if p.now.Status != statusPending {
			continue
		}
		if p.now.source == PendingFails {
			s.setPayment(p, statusFailed)
		} else {
			s.capture(p, p.now.key)
		}
	}
	for _, r := range s.refunds.rows {
		if r.now.Status == statusPending {
			s.completeRefund(r)
		}
	}
}

// Export implements [sim.Simulator]. Square has no CSV layout, so fees and payouts
// are only in its API.
func (s *Square) Export() []byte { return s.PlainExport() }

// lock also catches up with the clock, as nothing runs in the background.
func (s *Square) lock() (unlock func()) {
	s.mu.Lock()
	s.expireAuthorizations()
	return s.mu.Unlock
}

// request is a call, decoded.
type request struct {
	sim.Call
	// id is the {id} in the path.
	id    string
	query url.Values
	body  parameters
	now   time.Time
}

// parameters are the fields that the simulator knows, of all calls.
type parameters struct {
	IdempotencyKey string `json:"idempotency_key"`
	AmountMoney    money  `json:"amount_money"`
	SourceID       string `json:"source_id"`
	Autocomplete   *bool  `json:"autocomplete"`
	CustomerID     string `json:"customer_id"`
	LocationID     string `json:"location_id"`
	ReferenceID    string `json:"reference_id"`
	Note           string `json:"note"`
	PaymentID      string `json:"payment_id"`
	Reason         string `json:"reason"`
}

func (s *Square) route(pattern, operation string, run func(*request) sim.Reply) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		req, err := decode(w, r, operation)
		switch {
		case sim.Bearer(r) == "":
			s.Reject(w, req.Call, dialect{}.Failure(http.StatusUnauthorized))
		case err != nil:
			s.Reject(w, req.Call, invalid("BAD_REQUEST", "", "The body cannot be read: "+err.Error()).reply())
		default:
			s.Serve(w, r, req.Call, func() sim.Reply {
				defer s.lock()()
				req.now = s.now()
				return run(req)
			})
		}
	})
}

// decode returns a request that can be logged even if there is an error.
func decode(w http.ResponseWriter, r *http.Request, operation string) (*request, error) {
	req := &request{id: r.PathValue("id"), query: r.URL.Query(), Call: sim.Call{Operation: operation, Endpoint: r.Method + " " + r.URL.Path}}
	req.Params = req.query.Encode()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil || len(body) == 0 {
		return req, err
	}
	params := jsontext.Value(body)
	if err := cmp.Or(json.Unmarshal(body, &req.body), params.Format(jsontext.ReorderRawObjects(true))); err != nil {
		return req, err
	}
	req.Params = string(params)
	if operation == sim.OpCharge || operation == sim.OpRefund {
		req.Key = req.body.IdempotencyKey
	}
	return req, nil
}

// newID numbers each kind of object in turn, so that runs repeat exactly.
func (s *Square) newID(prefix string) string {
	s.serial[prefix]++
	return fmt.Sprintf("%s_%d", prefix, s.serial[prefix])
}

func (s *Square) now() time.Time { return s.Clock.Now().UTC().Truncate(time.Millisecond) }

func timestamp(t time.Time) string { return t.Format("2006-01-02T15:04:05.000Z") }
