package adaptertest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// checkout starts a payment that needs the buyer, and returns the link.
func (s *Fixture) checkout(terms provider.Terms) string {
	terms.ReturnURL = "https://shop.test/return"
	s.Pay(terms)
	p := s.requireStatus(payment.RequiresAction, 0)
	require.Equal(s.T, "redirect", p.Action.Type)
	s.Webhooks()
	s.requireStatus(payment.RequiresAction, 0)
	s.orderIsFree(false)
	return p.Action.URL
}

// Visit plays the buyer, and returns the details that they bring back.
func (s *Fixture) Visit(link string, fails bool) json.RawMessage {
	r, w := httptest.NewRequest(http.MethodGet, link, nil), httptest.NewRecorder()
	if query := r.URL.Query(); fails {
		query.Set("result", "fail")
		r.URL.RawQuery = query.Encode()
	}
	s.Sim.ServeHTTP(w, r)
	returned, err := url.Parse(w.Header().Get("Location"))
	if err != nil || s.Subject.Details == nil || returned.Host == "" {
		return nil
	}
	return s.Subject.Details(returned)
}

func buyerReturns(s *Fixture, _ string, terms provider.Terms) {
	link := s.checkout(terms)
	details := s.Visit(link, false)
	for range 2 {
		p, err := s.A.Continue(background, first, details)
		require.NoError(s.T, err)
		assert.Equal(s.T, payment.Succeeded, p.Status)
		assert.Nil(s.T, p.Action)
	}
	s.Finish()
	p := s.requireStatus(payment.Succeeded, 1000)
	assert.Equal(s.T, []string{"payment.requires_action", "payment.succeeded"}, s.Events(p.ID))

	// A paid link takes no second payment.
	s.Visit(link, false)
	s.Finish()
	s.requireStatus(payment.Succeeded, 1000)

	_, err := s.Refund("R1", 300)
	require.NoError(s.T, err)
	s.refunded(1, 300)
}

func buyerNeverReturns(s *Fixture, _ string, terms provider.Terms) {
	s.Visit(s.checkout(terms), false)
	s.Finish()
	s.emitted(s.requireStatus(payment.Succeeded, 1000).ID, "payment.succeeded")
}

func buyerFails(s *Fixture, _ string, terms provider.Terms) {
	link := s.checkout(terms)
	_, err := s.A.Continue(background, first, s.Visit(link, true))
	require.NoError(s.T, err)
	s.Finish()
	s.emitted(s.requireStatus(payment.Failed, 0).ID, "payment.failed")
	s.linkIsDead(link)
}

func buyerLeaves(s *Fixture, name string, terms provider.Terms) {
	link := s.checkout(terms)
	time.Sleep(55 * time.Minute)
	s.requireStatus(payment.RequiresAction, 0)
	time.Sleep(5 * time.Minute)
	s.Finish()
	if slices.Contains(s.Subject.Uncancellable, name) {
		s.requireStatus(payment.Pending, 0)
		s.orderIsFree(false)
		s.Visit(link, false)
		s.Finish()
		assert.Empty(s.T, s.requireStatus(payment.Succeeded, 1000).Reasons)
		return
	}
	s.emitted(s.requireStatus(payment.Canceled, 0).ID, "payment.canceled")
	s.linkIsDead(link)
}

// linkIsDead checks that a payment which has freed its order can take no money.
func (s *Fixture) linkIsDead(link string) {
	before := s.Payment().Status
	_, err := s.A.Continue(background, first, s.Visit(link, false))
	require.NoError(s.T, err)
	s.Finish()
	s.requireStatus(before, 0)
	s.orderIsFree(true)
}
