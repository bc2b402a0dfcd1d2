package idemstripe_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

func TestAThinEventIsLookedUpOnItsConnectedAccount(t *testing.T) {
	for _, c := range []struct {
		owner, context string
		found          bool
	}{
		{"acct_1", "acct_1", true}, {"acct_1", "acct_platform/acct_1", true}, {"", "acct_platform", true},
		{"acct_1", "acct_2", false}, {"acct_1", stripesim.MissingAccount, false},
	} {
		inShop(t, func(t *testing.T, s shop) {
			id := s.Pay(provider.Terms{Instrument: stripesim.Pays, ConnectedAccount: c.owner}).ProviderID
			reading, err := s.Adapter().(provider.ThinEventReader).ReadThinEvent(ctx, provider.Notice{
				Type: "v1.payment_intent.succeeded", Data: []byte(`{"context":"` + c.context + `","related_object":{"type":"payment_intent","id":"` + id + `"}}`),
			})
			require.NoError(t, err)
			require.Equal(t, c.found, len(reading.News) == 1, c)
			if c.found {
				assert.Equal(t, c.owner, reading.News[0].ConnectedAccount)
			}
		})
	}
}

func TestTheEventsOfTheKeysOwnAccountAreNotAConnectedAccounts(t *testing.T) {
	const body = `{"account":"acct_1","data":{"object":{"id":"pi_1","object":"payment_intent","status":"succeeded"}}}`
	for own, want := range map[string]string{"": "acct_1", "acct_platform": "acct_1", "acct_1": ""} {
		receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"whsec_test"}, Account: own})
		require.NoError(t, err)
		reading, err := receiver.Read(ctx, provider.Notice{Type: "payment_intent.succeeded", Data: []byte(body)})
		require.NoError(t, err)
		assert.Equal(t, []string{want, want}, []string{reading.News[0].ConnectedAccount, reading.About.ConnectedAccount})
	}
}
