package adaptertest

import (
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
)

// cases are tests by their names.
type cases map[string]func(*Fixture)

// featureCases returns the cases of the features that the adapter's Description claims.
func featureCases(t *testing.T, subject *Subject) cases {
	simulator := subject.Simulator()
	adapter, _, err := subject.Connect(sim.Transport(simulator))
	require.NoError(t, err)
	description := adapter.Describe()

	all := cases{"MissingFeatures": missingFeatures}
	if description.MultipleCaptures != provider.NoMultipleCaptures {
		maps.Copy(all, multipleCaptureCases())
	}
	if description.LongestCheckout > 0 {
		maps.Copy(all, hostedCases(&description))
	}
	if description.DeclineKeepsOpen {
		maps.Copy(all, secondTryCases(subject, simulator, &description))
	}
	if description.ConnectedAccounts {
		maps.Copy(all, connectedAccountCases())
	}
	if description.Payouts {
		maps.Copy(all, payoutCases())
	}
	return all
}

// addFaults adds a case for each fault.
func (c cases) addFaults(prefix string, test func(*Fixture, fault)) cases {
	for _, f := range faults {
		c[prefix+"/Fault/"+f.name] = func(s *Fixture) { test(s, f) }
	}
	return c
}

// missingFeatures checks that what the adapter does not claim is refused before anything is stored or sent.
func missingFeatures(s *Fixture) {
	description := s.Adapter().Describe()
	multiple, connected, retried := Request(s.Subject.Pays), Request(s.Subject.Pays), Request(s.Subject.Pays)
	multiple.MultipleCaptures = true
	connected.ConnectedAccount = "seller"
	retried.RetryOnDecline = true
	tooLong := Request(s.Subject.hosted())
	tooLong.ExpiresIn = description.LongestCheckout + time.Second

	for _, feature := range []struct {
		field   string
		missing bool
		request payment.Request
	}{
		{"capture", description.MultipleCaptures == provider.NoMultipleCaptures, multiple},
		{"connected_account", !description.ConnectedAccounts, connected},
		{"retry_on_decline", !description.DeclineKeepsOpen, retried},
		{"hosted", description.LongestCheckout == 0, Request(s.Subject.hosted())},
		{"expires_in", description.LongestCheckout > 0, tooLong},
	} {
		if feature.missing {
			_, err := s.A.Pay(background, first, feature.request)
			s.requireBadInput(err, feature.field)
		}
	}
	if !description.Payouts {
		_, err := s.A.Payout(background, weekly, payoutTo("seller"))
		s.requireBadInput(err, "provider")
	}
	assert.Empty(s.T, s.Sim.State().Calls())
	_, err := s.A.Get(background, first)
	assert.ErrorIs(s.T, err, payment.ErrNotFound)
}

func (s *Fixture) requireBadInput(err error, field string) {
	var refusal *provider.InputError
	require.ErrorAs(s.T, err, &refusal, field)
	assert.Equal(s.T, field, refusal.Field)
}

// loseWebhooks drops those that have not been taken in, so that only a lookup can tell.
func (s *Fixture) loseWebhooks() { s.applied["it"] = len(s.Sim.State().Events()) }

// replayWebhooks takes in every webhook again, the newest first.
func (s *Fixture) replayWebhooks() {
	events := s.Sim.State().Events()
	for i := range events {
		s.ApplyWebhook("it", events[len(events)-1-i])
	}
	s.applied["it"] = len(events)
	s.Finish()
}
