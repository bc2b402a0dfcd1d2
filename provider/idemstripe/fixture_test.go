package idemstripe_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/subjects"
)

var (
	ctx    = context.Background()
	first  = adaptertest.Attempt("1")
	hosted = provider.Terms{Hosted: true, ReturnURL: "https://shop.test/return"}
)

// shop is package payment on the simulator, with a fake clock.
type shop struct {
	*adaptertest.Fixture
	stripe *stripesim.Stripe
}

func inShop(t *testing.T, test func(*testing.T, shop)) {
	synctest.Test(t, func(t *testing.T) {
		fixture := adaptertest.NewFixture(t, new(subjects.Stripe()), nil)
		test(t, shop{fixture, fixture.Sim.(*stripesim.Stripe)})
	})
}

// expect checks the payment's status, and that it needs no operator.
func (s shop) expect(status payment.Status) payment.Payment {
	p := s.Payment()
	detail, _ := s.A.Detail(ctx, p.ID)
	require.Equal(s.T, status, p.Status, "%+v", detail.History)
	assert.Empty(s.T, p.Reasons, "%+v", detail.History)
	return p
}

// tryAnother starts a second attempt of the order.
func (s shop) tryAnother() error {
	_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), adaptertest.Request(s.Subject.Pays))
	return err
}

// postAsOldClient makes a call outside idem, under an API version that books releases as refunds. It
// returns the ID in the reply.
func (s shop) postAsOldClient(path, form string) string {
	r, w := httptest.NewRequest(http.MethodPost, "https://stripe.test"+path, strings.NewReader(form)), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer sk_test")
	r.Header.Set("Stripe-Version", "2024-06-20")
	s.stripe.ServeHTTP(w, r)
	require.Equal(s.T, http.StatusOK, w.Code, w.Body.String())
	var made struct {
		ID string `json:"id"`
	}
	require.NoError(s.T, json.Unmarshal(w.Body.Bytes(), &made))
	return made.ID
}

// takeInOnly takes in the events of one type.
func (s shop) takeInOnly(eventType string) {
	for _, e := range s.stripe.Events() {
		if e.Type == eventType {
			s.ApplyWebhook("it", e)
		}
	}
}
