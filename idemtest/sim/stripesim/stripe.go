// Package stripesim simulates Stripe's v1 API, with state and with Stripe's rules
// for idempotency keys.
//
// It is one Stripe account, which any API key opens; the Stripe-Account header
// names others. Parameters that it does not know have no effect, but they count
// when a key is reused.
package stripesim

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/idem/idem/idemtest/sim"
)

// The operations that a [sim.Fault] can be aimed at.
const (
	// Charge creates a PaymentIntent.
	Charge = "charge"
	// Lookup reads one.
	Lookup = "lookup"
)

const maxBody = 1 << 20

// Stripe is a simulated Stripe. It is safe for concurrent use.
type Stripe struct {
	*sim.Core
	mux *http.ServeMux

	// mu is held while an operation runs.
	mu      sync.Mutex
	serial  map[string]int
	intents map[string]*intent
}

// New returns a Stripe with no payments.
func New() *Stripe {
	s := &Stripe{Core: sim.NewCore(dialect{}, nil), mux: http.NewServeMux(), serial: map[string]int{}, intents: map[string]*intent{}}
	s.route("POST /v1/payment_intents", Charge, s.createIntent)
	s.route("GET /v1/payment_intents/{id}", Lookup, s.readIntent)
	s.route("/", "unknown", unknownURL)
	return s
}

// ServeHTTP answers as https://api.stripe.com does.
func (s *Stripe) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

// request is a call, decoded.
type request struct {
	sim.Call
	// id is the {id} in the path.
	id     string
	params url.Values
}

func (s *Stripe) route(pattern, operation string, run func(*request) sim.Reply) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		req, err := decode(w, r, operation)
		if req.Key != "" {
			w.Header().Set(keyHeader, req.Key)
		}
		switch {
		case !hasAPIKey(r):
			s.Reject(w, req.Call, invalid(http.StatusUnauthorized, "", "", "No API key was given. Send any key as 'Authorization: Bearer KEY'."))
		case err != nil:
			s.Reject(w, req.Call, invalid(http.StatusBadRequest, "", "", "The parameters cannot be read: "+err.Error()))
		case utf8.RuneCountInString(req.Key) > maxKey:
			s.Reject(w, req.Call, invalid(http.StatusBadRequest, "", "", fmt.Sprintf("An idempotency key has at most %d characters.", maxKey)))
		default:
			s.Serve(w, r, req.Call, func() sim.Reply {
				s.mu.Lock()
				defer s.mu.Unlock()
				return run(req)
			})
		}
	})
}

// decode returns a request that can be logged even if there is an error.
func decode(w http.ResponseWriter, r *http.Request, operation string) (*request, error) {
	req := &request{id: r.PathValue("id"), Call: sim.Call{
		Account: r.Header.Get("Stripe-Account"), Operation: operation, Endpoint: r.Method + " " + r.URL.Path,
	}}
	if r.Method == http.MethodPost {
		req.Key = r.Header.Get(keyHeader)
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return req, err
	}
	req.params, err = url.ParseQuery(string(body) + "&" + r.URL.RawQuery)
	req.Params = req.params.Encode()
	return req, err
}

func hasAPIKey(r *http.Request) bool {
	if key, _, ok := r.BasicAuth(); ok {
		return key != ""
	}
	scheme, key, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && key != ""
}

func unknownURL(req *request) sim.Reply {
	return invalid(http.StatusNotFound, "", "", "The simulator has no "+req.Endpoint+".")
}

// newID numbers each kind of object in turn, so that runs repeat exactly.
func (s *Stripe) newID(prefix string) string {
	s.serial[prefix]++
	return fmt.Sprintf("%s_%d", prefix, s.serial[prefix])
}
