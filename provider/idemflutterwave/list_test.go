package idemflutterwave_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
)

func TestList(t *testing.T) {
	withFixture(t, "has all of the period's pages, and nothing else", func(t *testing.T, s *adaptertest.Fixture) {
		pay := func(order string) payment.Payment {
			p, err := s.A.Pay(t.Context(), payment.ID{Merchant: "shop", Order: order, Attempt: "1"}, adaptertest.Request(s.Subject.Pays))
			require.NoError(t, err)
			return p
		}
		earlier := pay("earlier")
		time.Sleep(time.Second)
		since := time.Now()
		var want []string
		for i := range 12 {
			want = append(want, "payment succeeded 1000 "+pay(strconv.Itoa(i)).Reference)
		}
		_, err := s.Sim.Refund(earlier.ProviderID, 300)
		require.NoError(t, err)
		require.NoError(t, s.Sim.Reverse(earlier.ProviderID))
		want = append(want, "refund succeeded 300 "+earlier.Reference, "dispute succeeded 1000 "+earlier.Reference)
		time.Sleep(time.Second)
		pay("later")

		lister, ok := s.Adapter().(report.Lister)
		require.True(t, ok)
		var got []string
		for n, err := range lister.List(t.Context(), since, time.Now()) {
			require.NoError(t, err)
			assert.True(t, n.At.Equal(since))
			got = append(got, fmt.Sprint(n.Subject, " ", n.State, " ", n.Money.Amount, " ", n.PaymentReference))
		}
		assert.ElementsMatch(t, want, got)

		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.Refuse, Operation: sim.OpLookup, Status: http.StatusBadGateway}))
		var errs []error
		for _, err := range lister.List(t.Context(), since, time.Now()) {
			errs = append(errs, err)
		}
		require.Len(t, errs, 1)
		assert.Error(t, errs[0])
	})
}
