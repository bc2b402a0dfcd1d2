package payment_test

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
)

var (
	weekly   = payment.PayoutID{Merchant: "shop", Case: "seller-7/w01"}
	toSeller = payment.PayoutRequest{Provider: "it", Money: usd(800), Beneficiary: "acct_seller"}
)

// overtaken lets something else happen just before its first commit.
type overtaken struct {
	store.Database
	once sync.Once
	by   func()
}

func (o *overtaken) Commit(ctx context.Context, head store.Write, also ...store.Write) (store.Result, error) {
	o.once.Do(o.by)
	return o.Database.Commit(ctx, head, also...)
}

func TestOnlyTheInstanceThatStoredAPayoutSendsIt(t *testing.T) {
	onStripe(t, func(s fixture) {
		s.script(sim.Fault{Kind: sim.Hang})
		var winner sync.WaitGroup
		defer winner.Wait()
		loser := s.Start(&overtaken{Database: s.DB, by: func() {
			winner.Go(func() { _, _ = s.A.Payout(ctx, weekly, toSeller) })
			synctest.Wait()
		}}, nil)

		payout, err := loser.Payout(ctx, weekly, toSeller)
		require.NoError(t, err)
		assert.Equal(t, payment.InProgress, payout.Status)
		assert.Len(t, s.Sim.State().Calls(), 1)
	})
}

func TestAPayoutIsFoundByItsCaseItsReferenceAndItsID(t *testing.T) {
	onStripe(t, func(s fixture) {
		payout, err := s.A.Payout(ctx, weekly, toSeller)
		require.NoError(t, err)
		for _, text := range []string{weekly.Case, "shop/" + weekly.Case, payout.Reference, payout.ProviderID} {
			found, err := s.A.Find(ctx, text)
			require.NoError(t, err)
			require.Len(t, found, 1, text)
			assert.Equal(t, payout.ID, found[0].Payout.ID)
		}
	})
}
