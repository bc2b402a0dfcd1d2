package reconcile_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/provider/report"
	"github.com/idem/idem/reconcile"
	"github.com/idem/idem/store/memstore"
	"github.com/idem/idem/test/subjects"
)

var ctx = context.Background()

type fixture struct{ *adaptertest.Fixture }

func at(t *testing.T, kind string, test func(*testing.T, fixture)) {
	synctest.Test(t, func(t *testing.T) {
		subject := subjects.All()[kind]
		time.Sleep(time.Until(time.Date(2027, 3, 15, 23, 45, 0, 0, time.UTC)))
		test(t, fixture{adaptertest.NewFixture(t, &subject, nil)})
	})
}

func everywhere(t *testing.T, test func(*testing.T, fixture)) {
	for kind := range subjects.All() {
		t.Run(kind, func(t *testing.T) { at(t, kind, test) })
	}
}

func (s fixture) paid() payment.Payment {
	s.Pay(s.Subject.Pays)
	s.Finish()
	return s.Payment()
}

func (s fixture) order(name string, money provider.Money) payment.Payment {
	request := adaptertest.Request(s.Subject.Pays)
	request.Money = money
	p, err := s.A.Pay(ctx, payment.ID{Merchant: "shop", Order: name, Attempt: "1"}, request)
	require.NoError(s.T, err)
	return p
}

// run returns each finding as "outcome type order", and checks that every row is accounted for.
func (s fixture) run(file []byte, apply bool) (found []string, summary reconcile.Summary) {
	rows := 0
	summary, err := reconcile.Run(ctx, s.A, "it", bytes.NewReader(file), reconcile.Options{Apply: apply, Each: func(f reconcile.Finding) error {
		found, rows = append(found, strings.TrimSpace(fmt.Sprint(f.Outcome, " ", f.Type, " ", f.Order))), rows+min(f.Line, 1)
		return nil
	}})
	require.NoError(s.T, err, "%s", file)
	for _, total := range summary.Totals {
		rows += total.Rows
	}
	assert.Equal(s.T, summary.Rows, rows)
	return found, summary
}

func (s fixture) records() (all []payment.Detail) {
	for detail, err := range s.A.All(ctx) {
		require.NoError(s.T, err)
		all = append(all, detail)
	}
	return all
}

// apply checks that a dry run changes nothing, and nor does a second application.
func (s fixture) apply(file []byte, want ...string) {
	before := s.records()
	found, _ := s.run(file, false)
	require.Equal(s.T, want, found, "%s", file)
	require.Equal(s.T, before, s.records())
	found, _ = s.run(file, true)
	require.Equal(s.T, want, found)

	before = s.records()
	_, again := s.run(file, true)
	assert.Zero(s.T, again.Applied)
	assert.Equal(s.T, before, s.records())
}

func (s fixture) matches(file []byte) {
	found, summary := s.run(file, false)
	assert.Zero(s.T, summary.Differences, found)
}

func (s fixture) countEvents(eventType string) (n int) {
	time.Sleep(5 * time.Second) // on the fake clock
	for _, emitted := range s.Events(s.Payment().ID) {
		if emitted == eventType {
			n++
		}
	}
	return n
}

func plain(p payment.Payment, rows ...string) []byte {
	names := strings.NewReplacer("$id", p.ProviderID, "$ref", p.Reference)
	return []byte("provider_id,reference,type,amount,currency,date\n" + names.Replace(strings.Join(rows, ",2027-03-15\n")) + ",2027-03-15\n")
}

func stripeFile(p payment.Payment, rows ...string) []byte {
	var file strings.Builder
	file.WriteString("reporting_category,source_id,gross,currency,customer_facing_amount,customer_facing_currency,payment_intent_id,created_utc\n")
	for _, row := range rows {
		file.WriteString(row + "," + p.ProviderID + ",2027-03-15 12:00:00\n")
	}
	return []byte(file.String())
}

func TestAChargebackIsOneDisputeAndHoldsTheOrder(t *testing.T) {
	for _, webhook := range []string{"lost", "before", "after"} {
		t.Run(webhook, func(t *testing.T) {
			everywhere(t, func(t *testing.T, s fixture) {
				p := s.paid()
				s.matches(s.Sim.Export())
				time.Sleep(time.Minute)
				require.NoError(t, s.Sim.Reverse(p.ProviderID))
				outcome := "reversed"
				if webhook == "before" {
					s.Finish()
					outcome = "matched"
				}
				s.apply(s.Sim.Export(), "matched payment O1", outcome+" chargeback O1")
				if webhook == "after" {
					s.Finish()
				}
				p = s.Payment()
				assert.Equal(t, payment.Succeeded, p.Status)
				assert.Equal(t, [2]int64{1000, 0}, [2]int64{p.Disputed, p.Refundable})
				assert.Len(t, p.Disputes, 1)
				assert.Equal(t, 1, s.countEvents("payment.disputed"))
				// Adyen's own word on a chargeback is that it can still be defended.
				if webhook == "lost" || !strings.HasSuffix(t.Name(), "adyen") {
					assert.Equal(t, payment.DisputeLost, p.Disputes[0].Status)
					assert.Equal(t, 1, s.countEvents("payment.dispute_lost"))
				}
				_, err := s.A.Pay(ctx, adaptertest.Attempt("2"), adaptertest.Request(s.Subject.Pays))
				assert.ErrorIs(t, err, payment.ErrOrderHeld)
				s.matches(s.Sim.Export())
			})
		})
	}
}

func TestAPartialChargebackCountsOnce(t *testing.T) {
	// These simulators take back only what refunds have left.
	for i, kind := range []string{"stripe", "stripe", "adyen", "adyen", "paypal", "paypal"} {
		webhookFirst := i%2 == 1
		at(t, kind, func(t *testing.T, s fixture) {
			p := s.paid()
			_, err := s.Refund("r", 300)
			require.NoError(t, err)
			s.Finish()
			require.NoError(t, s.Sim.Reverse(p.ProviderID))
			outcome := "reversed"
			if webhookFirst {
				s.Finish()
				outcome = "matched"
			}
			s.apply(s.Sim.Export(), "matched payment O1", "matched refund O1", outcome+" chargeback O1")
			s.Finish()
			p = s.Payment()
			assert.Equal(t, payment.Succeeded, p.Status)
			assert.Equal(t, [2]int64{300, 700}, [2]int64{p.Refunded, p.Disputed})
			assert.Equal(t, 1, s.countEvents("payment.disputed"))
		})
	}
}

func TestAnUnknownPaymentIsSettled(t *testing.T) {
	everywhere(t, func(t *testing.T, s fixture) {
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseReply, Operation: "charge", Times: 1000}, sim.Fault{Kind: sim.Refuse, Operation: "lookup", Times: 1000}))
		s.Pay(s.Subject.Pays)
		s.Sim.Settle()
		require.Equal(t, payment.Unknown, s.Payment().Status)
		s.apply(s.Sim.Export(), "missing_here payment O1")
		assert.Equal(t, int64(1000), s.Payment().Refundable)

		s.Sim.State().ClearFaults()
		s.Finish()
		assert.Empty(t, s.Payment().Attention)
		assert.Equal(t, [2]int{1, 0}, [2]int{s.countEvents("payment.succeeded"), s.countEvents("payment.duplicate")})
		_, err := s.Refund("r", 100)
		require.NoError(t, err)
		s.Finish()
		s.matches(s.Sim.Export())
	})
}

func TestCurrenciesWithOtherDecimals(t *testing.T) {
	for kind, codes := range map[string][]string{"stripe": {"JPY", "KWD", "ISK"}, "adyen": {"JPY", "KWD", "ISK", "IDR"}, "paypal": {"JPY", "HUF"}, "square": {"JPY"}} {
		for _, code := range codes {
			at(t, kind, func(t *testing.T, s fixture) {
				s.order("O1", provider.Money{Amount: 123400, Currency: code})
				s.Finish()
				found, _ := s.run(s.Sim.Export(), false)
				assert.Equal(t, []string{"matched payment O1"}, found, "%s %s", kind, code)
			})
		}
	}
}

func TestRefunds(t *testing.T) {
	// Adyen may try a returned refund again, so there its amount stays reserved.
	for kind, refundable := range map[string]int64{"stripe": 800, "adyen": 500} {
		at(t, kind, func(t *testing.T, s fixture) {
			p := s.paid()
			_, err := s.Refund("r", 300)
			require.NoError(t, err)
			s.Finish()
			own, err := s.A.GetRefund(ctx, adaptertest.Attempt("1"), "r")
			require.NoError(t, err)
			_, err = s.Sim.Refund(p.ProviderID, 200)
			require.NoError(t, err)
			s.Sim.Settle()
			require.NoError(t, s.Sim.FailRefund(own.ProviderID))

			s.apply(s.Sim.Export(), "matched payment O1", "reversed refund O1", "missing_here refund O1", "reversed refund_returned O1")
			s.matches(s.Sim.Export())
			s.Finish()
			assert.Equal(t, refundable, s.Payment().Refundable)
		})
	}
}

func TestAReturnedRefundThatIsRetriedCounts(t *testing.T) {
	at(t, "adyen", func(t *testing.T, s fixture) {
		s.paid()
		refund, err := s.Refund("r", 300)
		require.NoError(t, err)
		s.Finish()
		require.NoError(t, s.Sim.FailRefund(refund.ProviderID))
		outdated := s.Sim.Export()
		s.apply(outdated, "matched payment O1", "reversed refund O1", "reversed refund_returned O1")

		time.Sleep(time.Hour)
		require.NoError(t, s.Sim.(sim.Retrier).RetryRefund(refund.ProviderID))
		s.apply(s.Sim.Export(), "matched payment O1", "missing_here refund O1", "missing_here refund_returned O1", "missing_here refund O1")
		s.matches(s.Sim.Export())
		s.apply(outdated, "matched payment O1", "reversed refund O1", "reversed refund_returned O1")
		assert.Equal(t, []int64{300, 700}, []int64{s.Payment().Refunded, s.Payment().Refundable})
	})
}

func TestFindings(t *testing.T) {
	const charge, facing = "$id,$ref,payment,10.00,USD", "charge,ch_1,9.10,eur,10.00,usd"
	for name, c := range map[string]struct {
		file       func(payment.Payment, ...string) []byte
		rows, want []string
		attention  payment.Reason
		refundable int64
	}{
		"repeated row":   {plain, []string{charge, charge}, []string{"matched payment O1"}, "", 1000},
		"lower amount":   {plain, []string{"$id,,payment,9,USD"}, []string{"amount_differs payment O1"}, "mismatched", 1000},
		"higher amount":  {plain, []string{"$id,,payment,20,USD"}, []string{"amount_differs payment O1"}, "mismatched", 1000},
		"other currency": {plain, []string{",$ref,payment,10,EUR"}, []string{"amount_differs payment O1"}, "mismatched", 1000},
		"duplicate":      {plain, []string{"pi_x,$ref,payment,10,USD", charge}, []string{"duplicate_charge payment O1", "matched payment O1"}, "duplicate", 1000},
		"duplicate reversed": {
			plain, []string{"pi_x,$ref,payment,10,USD", "pi_x,$ref,reversal,10,USD"}, []string{"duplicate_charge payment O1", "matched reversal O1"}, "duplicate", 1000,
		},
		"missing both ways":  {plain, []string{"pi_x,,payment,10,USD"}, []string{"missing_here payment", "missing_there payment O1"}, "", 1000},
		"rounded ID":         {plain, []string{"8.8E+15,$ref,payment,10,USD"}, []string{"matched payment O1"}, "", 1000},
		"two partials":       {plain, []string{"$id,,reversal,3,USD", "$id,,reversal,2,USD"}, []string{"reversed reversal O1", "reversed reversal O1"}, "", 500},
		"reversal too large": {plain, []string{"$id,,reversal,100,USD"}, []string{"amount_differs reversal O1"}, "", 1000},
		"reversal in euros":  {plain, []string{"$id,,reversal,10,EUR"}, []string{"amount_differs reversal O1"}, "", 1000},
		"totals row":         {plain, []string{charge, "Total,,,10.00,"}, []string{"matched payment O1"}, "", 1000},
		"converted":          {stripeFile, []string{facing}, []string{"matched payment O1"}, "", 1000},
		"only converted":     {stripeFile, []string{"charge,ch_1,9.10,eur,,"}, []string{"amount_differs payment O1"}, "", 1000},
		"captured in part": {
			stripeFile, []string{"charge,ch_1,15,usd,,", "partial_capture_reversal,re_1,-5,usd,,"}, []string{"matched payment O1", "matched release O1"}, "", 1000,
		},
		"an earlier try failed": {
			stripeFile, []string{"charge,py_1,10,usd,,", "charge_failure,pyr_1,-10,usd,,", "charge,ch_2,10,usd,,"},
			[]string{"matched payment O1", "matched failure O1", "matched payment O1"}, "", 1000,
		},
		"only the failed try": {stripeFile, []string{"charge_failure,pyr_1,-10,usd,,"}, []string{"reversed failure O1"}, "", 1000},
		"chargeback won": {
			stripeFile, []string{"dispute,dp_1,-10,usd,,", "dispute_reversal,dp_1,10,usd,,"}, []string{"matched chargeback O1", "matched chargeback_returned O1"}, "", 1000,
		},
	} {
		t.Run(name, func(t *testing.T) {
			at(t, "stripe", func(t *testing.T, s fixture) {
				s.apply(c.file(s.paid(), c.rows...), c.want...)
				p := s.Payment()
				assert.Equal(t, []any{payment.Succeeded, c.attention, c.refundable}, []any{p.Status, p.Attention, p.Refundable})
			})
		})
	}
}

func TestAnOldFileDoesNotReverseWhatWasWon(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		p := s.paid()
		_, err := s.A.Apply(ctx, "it", payment.FromWebhook,
			provider.News{Subject: provider.OfDispute, State: provider.StateFailed, PaymentID: p.ProviderID, ID: "dp_1", Money: p.Money})
		require.NoError(t, err)
		s.apply(plain(p, "$id,,reversal,10,USD"), "matched reversal O1")
		assert.Equal(t, int64(1000), s.Payment().Refundable)
	})
}

func TestAReturnedChargebackIsRefundableAgain(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		p := s.paid()
		s.apply(stripeFile(p, "dispute,dp_1,-10,usd,,"), "reversed chargeback O1")
		s.apply(stripeFile(p, "dispute_reversal,dp_1,10,usd,,"), "reversed chargeback_returned O1")
		assert.EqualValues(t, 1000, s.Payment().Refundable)
		assert.Equal(t, 1, s.countEvents("payment.dispute_won"))
	})
}

func TestOnlyAWholeReversalWithNoDisputeFreesTheOrder(t *testing.T) {
	for _, disputed := range []bool{false, true} {
		at(t, "square", func(t *testing.T, s fixture) {
			p, outcome := s.paid(), "reversed"
			if disputed {
				require.NoError(t, s.Sim.Reverse(p.ProviderID))
				s.Finish()
				outcome = "matched"
			}
			s.apply(plain(p, "$id,,reversal,10,USD"), outcome+" reversal O1")
			assert.Equal(t, !disputed, s.Payment().Status.FreesOrder())
		})
	}
}

func TestOnlyPaymentsOfTheFilesPaymentDaysAreMissingThere(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		p := s.paid()
		elsewhere := memstore.New(memstore.Config{})
		defer elsewhere.Close()
		stranger, err := s.Start(elsewhere, nil).Pay(ctx, adaptertest.Attempt("elsewhere"), adaptertest.Request(s.Subject.Pays))
		require.NoError(t, err)
		adoption := adaptertest.Request(s.Subject.Pays)
		adoption.ProviderID = stranger.ProviderID
		_, err = s.A.Pay(ctx, payment.ID{Merchant: "shop", Order: "adopted", Attempt: "1"}, adoption)
		require.NoError(t, err)
		s.order("left out", adaptertest.USD(700))

		time.Sleep(time.Hour)
		s.order("of the next day", adaptertest.USD(500))
		r, err := s.Refund("R", 100)
		require.NoError(t, err)
		file := append(plain(p, "$id,,payment,10,USD"), r.ProviderID+",,refund,1,USD,2027-03-16\n"...)
		found, _ := s.run(file, false)
		assert.Equal(t, []string{"matched payment O1", "matched refund O1", "missing_there payment left out"}, found)
	})
}

func TestAFailedAttemptThatWasChargedIsADuplicate(t *testing.T) {
	at(t, "adyen", func(t *testing.T, s fixture) {
		refused := s.Pay(s.Subject.Declines)
		s.Finish()
		second, err := s.A.Pay(ctx, adaptertest.Attempt("2"), adaptertest.Request(s.Subject.Pays))
		require.NoError(t, err)
		s.apply(plain(refused, "$id,$ref,payment,10,USD", second.ProviderID+",,payment,10,USD"), "duplicate_charge payment O1", "matched payment O1")
		assert.Equal(t, payment.ReasonDuplicate, s.Payment().Attention)
	})
}

func TestMissingThereKeepsToTheFilesDays(t *testing.T) {
	at(t, "stripe", func(_ *testing.T, s fixture) {
		p := s.paid()
		s.order("same day", p.Money)
		time.Sleep(15 * time.Minute)
		s.order("next day", p.Money)
		s.apply(plain(p, "$id,,payment,10,USD"), "matched payment O1", "missing_there payment same day")
	})
}

func TestWhatAReportToldOfIsNotMissingFromTheNext(t *testing.T) {
	at(t, "stripe", func(_ *testing.T, s fixture) {
		p := s.paid()
		time.Sleep(20 * time.Minute)
		s.apply(plain(p, "re_x,$ref,refund,2,USD"), "missing_here refund O1")
		s.apply(bytes.ReplaceAll(plain(p, "pi_x,,payment,1,USD"), []byte("03-15"), []byte("03-16")), "missing_here payment")
	})
}

func TestAChargeThatMayNotHaveClearedIsNoSuccess(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseReply, Times: 1000}))
		p := s.Pay(s.Subject.Pays)
		file := "reporting_category,source_id,gross,currency,payment_intent_id,created_utc,payment_metadata[idem_reference],payment_method_type\n" +
			"charge,py_1,10,usd,pi_1,2027-03-15," + p.Reference
		s.apply([]byte(file+",sepa_debit"), "missing_here payment O1")
		p = s.Payment()
		assert.Equal(t, []any{payment.Pending, "pi_1", int64(0)}, []any{p.Status, p.ProviderID, p.Refundable})
		s.apply([]byte(file+",card"), "missing_here payment O1")
		assert.Equal(t, payment.Succeeded, s.Payment().Status)
	})
}

func TestARefundThatCameBackInPartFreesNothing(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		p := s.paid()
		refund, err := s.Refund("r", 300)
		require.NoError(t, err)
		s.Finish()
		s.apply(stripeFile(p, "charge,ch_1,10,usd,,", "refund_failure,"+refund.ProviderID+",1,usd,,"), "matched payment O1", "amount_differs refund_returned O1")
		assert.Equal(t, int64(700), s.Payment().Refundable)
	})
}

func TestAManualCaptureMatches(t *testing.T) {
	everywhere(t, func(t *testing.T, s fixture) {
		request := adaptertest.Request(s.Subject.Pays)
		request.Manual = true
		_, err := s.A.Pay(ctx, adaptertest.Attempt("1"), request)
		require.NoError(t, err)
		_, err = s.A.Capture(ctx, adaptertest.Attempt("1"), "c", request.Money)
		require.NoError(t, err)
		s.Finish()
		s.apply(s.Sim.Export(), "matched payment O1")
	})
}

func TestDamagedIDs(t *testing.T) {
	for id, damaged := range map[string]string{"8815329842815468": "8815329842815460", "0012345": "12345", "8815329842815469": "8.81533E+15"} {
		at(t, "adyen", func(t *testing.T, s fixture) {
			require.NoError(t, s.Sim.State().Script(sim.Fault{Kind: sim.LoseReply, Times: 1000}))
			p := s.Pay(s.Subject.Pays)
			s.apply(plain(p, id+",$ref,payment,10,USD"), "missing_here payment O1")
			s.apply(plain(p, damaged+",$ref,payment,10,USD"), "matched payment O1")

			before := s.records()
			file := plain(p, ",$ref,reversal,10,USD", damaged+",,payment,10,USD")
			_, err := reconcile.Run(ctx, s.A, "it", bytes.NewReader(file), reconcile.Options{Apply: true})
			unreadable := &report.Error{}
			require.ErrorAs(t, err, &unreadable)
			assert.Equal(t, 3, unreadable.Line)
			assert.Contains(t, unreadable.Cause, damaged)
			assert.Equal(t, before, s.records(), "nothing is applied from such a file")
		})
	}
}

func TestTotals(t *testing.T) {
	for kind, want := range map[string][]reconcile.Total{
		"stripe": {{Name: "fees", Currency: "USD", Sum: "0.59"}, {Name: "payouts", Currency: "USD", Rows: 1, Sum: "9.41"}},
		"adyen":  {{Name: "fees", Currency: "USD", Rows: 1, Sum: "0.20"}, {Name: "payouts", Currency: "USD", Rows: 1, Sum: "9.80"}},
	} {
		at(t, kind, func(t *testing.T, s fixture) {
			s.paid()
			_, summary := s.run(s.Sim.Export(), false)
			assert.Equal(t, want, summary.Totals)
		})
	}
}

func TestAFileLargerThanTheShelfsMemory(t *testing.T) {
	at(t, "stripe", func(t *testing.T, s fixture) {
		rows := []string{"$id,$ref,payment,10,USD"}
		for i := range 10_000 {
			rows = append(rows, fmt.Sprint("pi_other", i, ",,payment,1,USD"))
		}
		found, summary := s.run(plain(s.paid(), rows...), false)
		assert.Equal(t, "matched payment O1", found[0])
		assert.Equal(t, 10_000, summary.Counts[reconcile.MissingHere])
	})
}
