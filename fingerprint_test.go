package idem_test

import (
	"bytes"
	"net/http"
	"testing"

	"github.com/idem/idem"
)

func TestAnUnchangedRetryMatchesAfterTheFingerprintChanges(t *testing.T) {
	routes := []idem.Route{
		{},
		{Fingerprint: idem.Fingerprint{Headers: []string{"X-Tenant"}}},
		{Fingerprint: idem.Fingerprint{Headers: []string{"X-Region", "x-tenant"}, Exclude: []string{"currency"}}},
		{FingerprintFunc: func(_ *http.Request, body []byte) ([]byte, error) { return bytes.ToUpper(body), nil }},
	}
	tenant := header("X-Tenant", "a")
	for _, before := range routes {
		for _, after := range routes {
			s := newShop(t, idem.Config{}, before)
			s.post("K", tenant)
			changed := s.instance(s.config, after)
			changed.post("K", tenant).isReplay(201, "run 1")
			changed.post("K", tenant, body(`{"amount":1}`)).isProblem(422, idem.ErrMismatch)
			if before.Fingerprint.Headers != nil {
				changed.post("K", header("X-Tenant", "b")).isProblem(422, idem.ErrMismatch)
			}
		}
	}
}

func TestAFingerprintFuncSaysWhatABodyMeans(t *testing.T) {
	s := newShop(t, idem.Config{}, idem.Route{FingerprintFunc: func(_ *http.Request, body []byte) ([]byte, error) {
		if bytes.HasPrefix(body, []byte("?")) {
			return nil, http.ErrNotSupported
		}
		return bytes.ToLower(body), nil
	}})
	s.post("A", body("pay 5"))
	s.post("A", body("PAY 5")).isReplay(201, "run 1")
	s.post("A", body("PAY 6")).isProblem(422, idem.ErrMismatch)
	s.post("A", body("PAY 5"), path("/refunds")).isProblem(422, idem.ErrMismatch)
	s.post("B", body("?1"))
	s.post("B", body("?2")).isProblem(422, idem.ErrMismatch)
}
