package proxy_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/admin"
	"github.com/idem/idem/cmd/idem/internal/proxy"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/idemtest/sim"
)

// outlastKeys waits until the provider has forgotten every key so far.
func (r *rig) outlastKeys() {
	time.Sleep(window)
	r.Clock.Advance(60 * 24 * time.Hour)
	r.signIn("app")
}

func TestSuccessIsReplayedAfterTheProviderHasForgottenItsKey(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		first := r.pay(order)
		require.Equal(r, "succeeded", first.outcome(), first.Body)
		r.outlastKeys()
		r.start(proxy.Config{})

		again := r.pay(order)
		assert.Equal(r, first.String()+" replay", again.String())
		assert.Equal(r, first.Body.String(), again.Body.String())
		assert.Equal(r, first.Header().Get("Content-Type"), again.Header().Get("Content-Type"))
		require.Len(r, r.sends(), 1)
		assert.Len(r, r.list(admin.Filter{Status: "succeeded", Provider: "main"}), 1)

		key, err := downstream.Key("id:order-1", r.kind, "charge")
		require.NoError(r, err)
		if r.kind == "flutterwave" {
			key = ""
		}
		assert.Equal(r, key, r.sends()[0].Key)
		assert.NotContains(r, r.sends()[0].Params, "order-1")
	})
}

func TestDeclineIsReplayed(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		first := r.do(r.chargeOf(order, "1200", r.entry.Simulator.Declines))
		require.Equal(r, "declined", first.outcome(), first.Body)
		assert.Equal(r, first.String()+" replay", r.do(r.chargeOf(order, "1200", r.entry.Simulator.Declines)).String())
		assert.Len(r, r.sends(), 1)
		assert.Len(r, r.list(admin.Filter{Status: "declined"}), 1)
	})
}

func TestPendingPaymentIsReplayedAndNeedsNoOperator(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		first := r.do(r.chargeOf(order, "1200", r.entry.Simulator.Pending))
		require.Equal(r, "in_progress", first.outcome(), first.Body)
		assert.Equal(r, first.String()+" replay", r.do(r.chargeOf(order, "1200", r.entry.Simulator.Pending)).String())
		assert.Len(r, r.list(admin.Filter{Status: "in_progress"}), 1)
		assert.Empty(r, r.unknown())
	})
}

func TestOtherParametersAreRefused(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.pay(order)
		changed := r.do(r.chargeOf(order, "1300", r.entry.Simulator.Pays))
		assert.Equal(r, "422 mismatch", changed.String())
		assert.Len(r, r.sends(), 1)
	})
}

func TestRejectionFreesTheName(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.script(sim.Fault{Kind: sim.Refuse, Times: 100})
		require.Equal(r, "429 rejected", r.pay(order).String())
		assert.Len(r, r.list(admin.Filter{Status: "rejected"}), 1)
		r.ClearFaults()
		assert.Equal(r, "succeeded", r.do(r.chargeOf(order, "1300", r.entry.Simulator.Pays)).outcome())
		assert.Len(r, r.Ledger.Charges(), 1)
	})
}

func TestLostReplyIsFetchedWhileTheApplicationWaits(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.script(sim.Fault{Kind: sim.LoseReply})
		want := "succeeded"
		if r.kind == "flutterwave" {
			want = "unknown"
		}
		reply := r.pay(order)
		assert.Equal(r, want, reply.outcome())
		assert.NotContains(r, reply.String(), "replay")
		assert.Len(r, r.Ledger.Charges(), 1)
	})
}

func TestUnknownCallIsResentOnlyWithAKeyThatTheProviderRemembers(t *testing.T) {
	onEachProvider(t, func(r *rig) {
		r.loseEveryReply(order)
		r.loseEveryReply("id:order-2:charge")
		sent := len(r.sends())
		time.Sleep(10 * time.Minute)
		require.Len(r, r.sends(), sent, "nothing is resent in the background")
		require.Len(r, r.unknown(), 2)

		if r.kind != "flutterwave" {
			assert.Equal(r, "succeeded", r.pay("id:order-2:charge").outcome())
			assert.Len(r, r.unknown(), 1)
			sent++
			r.outlastKeys()
		}
		late := r.pay(order)
		assert.Equal(r, "409 unknown", late.String())
		unknown := r.unknown()
		assert.Contains(r, late.Body.String()+r.pay("id:order-2:charge").Body.String(), unknown[0].ID)
		assert.Len(r, r.sends(), sent)
		assert.Len(r, r.Ledger.Charges(), 2)
	})
}

func TestRejectionOfAResendIsNotPassedOffAsOne(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.loseEveryReply(order)
		r.script(sim.Fault{Kind: sim.Refuse, Times: 100})
		refused := r.pay(order)
		assert.Equal(r, "502 unknown", refused.String())
		assert.Contains(r, refused.Body.String(), "refused a resend")
		assert.Len(r, r.unknown(), 1)
		assert.Equal(r, "422 mismatch", r.do(r.chargeOf(order, "1300", r.entry.Simulator.Pays)).String())
	})
}

func TestReplayedRejectionEndsAnUnknownCall(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		status := http.StatusInternalServerError
		r.account.Base = sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Idempotent-Replayed", "true")
			w.WriteHeader(status)
			fmt.Fprint(w, `{"error":{"type":"invalid_request_error"}}`)
		}))
		r.start(proxy.Config{})
		require.Equal(r, "unknown", r.pay(order).outcome())
		status = http.StatusBadRequest
		assert.Equal(r, "rejected", r.pay(order).outcome())
		assert.Empty(r, r.unknown())
		assert.Equal(r, "rejected", r.do(r.chargeOf(order, "1300", r.entry.Simulator.Pays)).outcome())
	})
}

func TestSuccessStatusWithNoVerdictIsStoredAndListedUnlessItIsGarbled(t *testing.T) {
	for body, again := range map[string]string{`{"status":"odd"}`: "200 unknown replay", `<html>`: "200 unknown"} {
		onFakeClock(t, "stripe", func(r *rig) {
			r.account.Base = sim.Transport(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, body) }))
			r.start(proxy.Config{})
			assert.Equal(r, "200 unknown", r.pay(order).String())
			assert.Equal(r, again, r.pay(order).String())
			assert.Len(r, r.unknown(), 1)
		})
	}
}

func TestHangUpLetsTheSendFinishAndStartsNoOther(t *testing.T) {
	for fault, outcome := range map[sim.FaultKind]string{sim.Delay: "succeeded", sim.LoseRequest: "unknown"} {
		onFakeClock(t, "stripe", func(r *rig) {
			r.script(sim.Fault{Kind: fault, For: map[sim.FaultKind]time.Duration{sim.Delay: time.Second}[fault]})
			ctx, cancel := context.WithTimeout(r.Context(), 50*time.Millisecond)
			defer cancel()
			r.do(r.charge(order).WithContext(ctx))
			assert.Len(r, r.sends(), 1)
			assert.Len(r, r.list(admin.Filter{Status: outcome}), 1)
		})
	}
}

func TestRepeatWaitsForACallUnderWay(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.script(sim.Fault{Kind: sim.Hang, For: 45 * time.Second})
		var first sync.WaitGroup
		first.Go(func() { assert.Equal(r, "200 succeeded", r.pay(order).String()) })
		synctest.Wait()
		assert.Len(r, r.list(admin.Filter{Status: "in_progress"}), 1, "it is recorded before it has an answer")

		busy := r.pay(order)
		assert.Equal(r, "409 in_progress", busy.String())
		assert.Equal(r, "true", busy.Header().Get("Stripe-Should-Retry"))
		time.Sleep(30 * time.Second)
		assert.Equal(r, "200 succeeded replay", r.pay(order).String())
		first.Wait()
		assert.Len(r, r.sends(), 1)
	})
}

func TestIdentityHasThePrefixTheAccountAndTheConnectedAccount(t *testing.T) {
	onFakeClock(t, "stripe", func(r *rig) {
		r.pay(order)
		connected := r.charge(order)
		connected.Header.Set("Stripe-Account", "acct_1")
		r.do(connected)
		r.start(proxy.Config{Prefix: "staging"})
		r.pay(order)
		r.account.Name = "other"
		r.start(proxy.Config{})
		r.pay(order)
		assert.Len(r, r.sends(), 4)
		assert.Len(r, r.list(admin.Filter{Provider: "main"}), 3)
	})
}

func TestReplyFromTheSandboxIsNotReplayedForAnotherHost(t *testing.T) {
	onFakeClock(t, "paypal", func(r *rig) {
		r.pay(order)
		r.account.URL = "https://live.paypal.test"
		r.start(proxy.Config{})
		r.signIn("app")
		assert.Equal(r, "422 mismatch", r.pay(order).String())
	})
}

func TestSuccessOfATestIsNotReplayedForALiveKey(t *testing.T) {
	for kind, keys := range map[string][2]string{"stripe": {"sk_test_1", "sk_live_1"}, "flutterwave": {"FLWSECK_TEST-1", "FLWSECK-1"}} {
		onFakeClock(t, kind, func(r *rig) {
			for _, r.secret = range keys {
				r.account.Secret = r.secret
				r.start(proxy.Config{})
				assert.NotContains(r, r.pay(order).String(), "replay")
			}
			assert.Len(r, r.sends(), 2)
			assert.Len(r, r.list(admin.Filter{Provider: "main"}), 2)
		})
	}
}

func TestNoSequenceOfFaultsChargesTwice(t *testing.T) {
	faults := []sim.FaultKind{sim.LoseRequest, sim.LoseReply, sim.Refuse, sim.SavedError}
	for seed := range uint64(12) {
		onEachProvider(t, func(r *rig) {
			random := rand.New(rand.NewPCG(seed, 1))
			var story []string
			for range 6 {
				r.ClearFaults()
				if random.IntN(4) > 0 {
					r.script(sim.Fault{Kind: faults[random.IntN(len(faults))], Times: 1 + 20*random.IntN(2)})
				}
				outcome := r.pay(order).outcome()
				story = append(story, outcome)
				charges, told := len(r.Ledger.Charges()), fmt.Sprint("seed ", seed, ": ", strings.Join(story, ", "))
				require.LessOrEqual(r, charges, 1, told)
				require.Equal(r, outcome == "unknown", len(r.unknown()) == 1, told)
				if outcome != "unknown" {
					require.Equal(r, outcome == "succeeded", charges == 1, told)
				}
				if random.IntN(4) == 0 {
					r.outlastKeys()
				}
			}
		})
	}
}
