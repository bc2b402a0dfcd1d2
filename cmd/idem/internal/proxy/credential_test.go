package proxy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/store"
)

func TestRepeatNeedsTheFirstCredentialOrTheAccounts(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		// The credentials below are all of one mode.
		r.account.ModeOf = nil
		r.start(proxy.Config{})
		first := r.pay(order)
		r.loseEveryReply("id:order-2:charge")
		sent := len(r.sends())

		// A client's ID is no secret.
		for _, r.secret = range []string{"sk_test_other", "client", "app"} {
			for _, name := range []string{order, "id:order-2:charge"} {
				assert.Equal(r, "403 unknown", r.pay(name).String())
			}
		}
		r.signIn("another app")
		assert.Equal(r, "403 unknown", r.pay(order).String())
		r.secret = ""
		assert.Contains(r, []string{"401 unknown", "403 unknown"}, r.pay(order).String())

		r.secret = r.account.Secret
		r.signIn(r.account.ClientID)
		assert.Equal(r, first.String()+" replay", r.pay(order).String())
		assert.Len(r, r.sends(), sent)
	})
}

func TestAPIKeyIsTheSameAsABearerTokenAndAsAUser(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.pay(order)
		request := r.charge(order)
		request.SetBasicAuth(r.secret, "")
		assert.Equal(r, "200 succeeded replay", r.do(request).String())

		request = r.charge("id:order-2:charge")
		request.Header.Del("Authorization")
		assert.Equal(r, "401 unknown", r.do(request).String(), "the account's own key is never added")
	})
}

func TestNoCredentialIsStored(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.pay(origin + ":charge")
		kinds, err := store.Kinds(r.Context(), r.store)
		require.NoError(r, err)
		require.NotEmpty(r, kinds)
		for _, kind := range kinds {
			for record, err := range store.All(r.Context(), r.store, store.Query{Kind: kind}) {
				require.NoError(r, err)
				assert.NotContains(r, record.ID+string(record.Body), r.secret)
			}
		}
	})
}
