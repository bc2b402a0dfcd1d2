package idemflutterwave_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/flutterwavesim"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemflutterwave"
)

// rig is one run of a request, with a simulator behind its Transport.
type rig struct {
	*flutterwavesim.Flutterwave
	shop
	run *downstream.Run
	ctx context.Context
}

func withRig(t *testing.T, name string, test func(*testing.T, *rig)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			r := &rig{Flutterwave: flutterwavesim.New(), run: &downstream.Run{Origin: "order-1"}}
			r.client = (&provider.Transport{Profile: idemflutterwave.Profile(), Base: sim.Transport(r.Flutterwave)}).Client()
			r.ctx = downstream.NewContext(t.Context(), r.run)
			test(t, r)
		})
	})
}

func (r *rig) send(ctx context.Context, path, body string) error {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, api+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer any")
	response, err := r.client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func (r *rig) outcome(operation, path, body string) provider.Outcome {
	ctx, call := provider.Begin(r.ctx, operation)
	_ = r.send(ctx, path, body)
	return call.Outcome()
}

func chargeOf(token, more string) string {
	return `{"token":"` + token + `","email":"a@shop.test","amount":10,"currency":"USD","narration":"n","redirect_url":"app://","tx_ref":"ref"` + more + `}`
}

func TestChargeOrFind(t *testing.T) {
	for name, c := range map[string]struct {
		token   string
		fault   sim.FaultKind
		want    provider.Outcome
		charges int
	}{
		"pays":           {token: flutterwavesim.Pays, want: provider.Succeeded, charges: 1},
		"declines":       {token: flutterwavesim.Declines, want: provider.Declined},
		"declines, 400":  {token: flutterwavesim.DeclinesWith400, want: provider.Declined},
		"needs action":   {token: flutterwavesim.NeedsAction, want: provider.InProgress},
		"pending":        {token: flutterwavesim.Pending, want: provider.InProgress},
		"wrong token":    {token: "wrong", want: provider.Rejected},
		"rate limit":     {flutterwavesim.Pays, sim.Refuse, provider.Rejected, 0},
		"lost reply":     {flutterwavesim.Pays, sim.LoseReply, provider.Succeeded, 1},
		"hang":           {flutterwavesim.Pays, sim.Hang, provider.Succeeded, 1},
		"500":            {flutterwavesim.Pays, sim.SavedError, provider.Succeeded, 1},
		"lost request":   {flutterwavesim.Pays, sim.LoseRequest, provider.Unknown, 0},
		"charged, later": {flutterwavesim.Pays, sim.Delay, provider.Unknown, 1},
	} {
		withRig(t, name, func(t *testing.T, r *rig) {
			if c.fault != "" {
				require.NoError(t, r.Script(sim.Fault{Kind: c.fault, Operation: sim.OpCharge}))
			}
			create := func(ctx context.Context) (transaction, error) {
				return transaction{}, r.send(ctx, chargePath, chargeOf(c.token, ""))
			}
			find := func(ctx context.Context) (transaction, provider.Outcome, error) { return r.verify(ctx, "ref") }

			_, got, _ := provider.CreateOrFind(r.ctx, "charge", create, find)
			assert.Equal(t, c.want, got)
			assert.Equal(t, c.want == provider.Unknown, r.run.Unsettled() != "")

			r.Resume()
			repeat := downstream.NewContext(t.Context(), &downstream.Run{Origin: "order-1", Repeat: true})
			_, got, _ = provider.CreateOrFind(repeat, "charge", create, find)
			assert.Equal(t, c.charges == 1, got == provider.Succeeded)
			assert.Len(t, r.Ledger.Charges(), c.charges)
			for _, call := range r.Calls()[1:] {
				assert.Equal(t, sim.OpLookup, call.Operation)
			}
		})
	}
}

func TestRefundIsSentOnce(t *testing.T) {
	for _, fault := range []sim.FaultKind{sim.LoseReply, sim.SavedError, sim.Hang, sim.Delay} {
		withRig(t, string(fault), func(t *testing.T, r *rig) {
			require.Equal(t, provider.Succeeded, r.outcome("charge", chargePath, chargeOf(flutterwavesim.Pays, "")))
			require.NoError(t, r.Script(sim.Fault{Kind: fault}))
			ctx, call := provider.Begin(r.ctx, "refund")
			_ = r.send(ctx, refundPath, `{"amount":3}`)
			call.NotFound()
			require.ErrorIs(t, r.send(ctx, refundPath, `{"amount":3}`), provider.ErrAlreadySent)
			assert.Equal(t, provider.Unknown, call.Outcome())
			r.Resume()
			r.Settle()
			assert.Len(t, r.Ledger.Movements(), 2)

			assert.Equal(t, provider.Rejected, r.outcome("too much", refundPath, `{"amount":8}`))
			assert.Equal(t, provider.InProgress, r.outcome("the rest", refundPath, `{"amount":7}`))
			assert.Equal(t, provider.DuplicateReference, r.outcome("more", refundPath, `{"amount":1}`))
		})
	}
}

func TestTransitionsActOnce(t *testing.T) {
	for path, charges := range map[string]int{capturePath: 1, voidPath: 0} {
		for fault, want := range map[sim.FaultKind]provider.Outcome{sim.LoseRequest: provider.Succeeded, sim.LoseReply: provider.DuplicateReference} {
			withRig(t, path+" "+string(fault), func(t *testing.T, r *rig) {
				require.Equal(t, provider.Succeeded, r.outcome("charge", chargePath, chargeOf(flutterwavesim.Pays, `,"preauthorize":true`)))
				require.NoError(t, r.Script(sim.Fault{Kind: fault}))
				ctx, call := provider.Begin(r.ctx, "transition")
				require.Error(t, r.send(ctx, path, `{"amount":4}`))
				call.NotFound()
				require.NoError(t, r.send(ctx, path, `{"amount":4}`))
				assert.Equal(t, want, call.Outcome())
				assert.Len(t, r.Ledger.Charges(), charges)
			})
		}
	}
}

func TestLinkIsDisabledDespiteALostReply(t *testing.T) {
	withRig(t, "link", func(t *testing.T, r *rig) {
		require.Equal(t, provider.InProgress, r.outcome("charge", linkPath,
			`{"tx_ref":"ref","amount":10,"currency":"USD","redirect_url":"https://shop.test","customer":{"email":"a@shop.test"}}`))
		require.NoError(t, r.Script(sim.Fault{Kind: sim.LoseReply}))
		ctx, call := provider.Begin(r.ctx, "cancel")
		const disable = `{"link":"` + api + `/hosted/pay/flwlnk-1"}`
		require.Error(t, r.send(ctx, disablePath, disable))
		call.NotFound()
		require.NoError(t, r.send(ctx, disablePath, disable))
		assert.Equal(t, provider.Succeeded, call.Outcome())
		assert.Empty(t, r.run.Unsettled())
	})
}
