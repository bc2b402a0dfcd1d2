package idemstripe_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/adaptertest"
)

const day = 24 * time.Hour

func TestAnOfflineBuyerGetsAPageAndTheMethodsTime(t *testing.T) {
	for instrument, life := range map[string]time.Duration{stripesim.Voucher: 5 * day, stripesim.Microdeposits: 10 * day} {
		for _, pays := range []bool{true, false} {
			inShop(t, func(t *testing.T, s shop) {
				action := s.Pay(provider.Terms{Instrument: instrument}).Action
				require.Equal(t, "redirect", action.Type)
				s.Skip(life - time.Hour)
				s.expect(payment.RequiresAction)
				require.ErrorIs(t, s.tryAnother(), payment.ErrOrderHeld)

				if pays {
					s.Visit(action.URL, false)
					s.Finish()
					s.expect(payment.Succeeded)
					return
				}
				s.Skip(3 * time.Hour)
				s.expect(payment.Failed)
				require.NoError(t, s.tryAnother())
			})
		}
	}
}

func TestAVoucherChosenOnTheFormReplacesTheAction(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		id := s.Pay(provider.Terms{}).ProviderID
		require.NoError(t, s.stripe.Confirm(id+"_secret_simulated", stripesim.Voucher))
		s.Skip(2 * day)
		s.Visit(s.expect(payment.RequiresAction).Action.URL, false)
		s.Finish()
		s.expect(payment.Succeeded)
	})
}

func TestAVoucherThatCannotBeCancelledHoldsItsOrderQuietly(t *testing.T) {
	inShop(t, func(t *testing.T, s shop) {
		request := adaptertest.Request(provider.Terms{Instrument: stripesim.Voucher})
		request.ExpiresIn = time.Hour
		_, err := s.A.Pay(ctx, first, request)
		require.NoError(t, err)
		s.Skip(4 * day)
		s.expect(payment.Pending)
		s.Skip(day + 2*time.Hour)
		s.expect(payment.Failed)
	})
}

func TestEachActionGivesItsPage(t *testing.T) {
	for kind, c := range map[string]struct {
		details string
		lasts   time.Duration
	}{
		"boleto_display_details":             {`"hosted_voucher_url":"https://page.test","expires_at":86400`, 6 * day},
		"konbini_display_details":            {`"hosted_voucher_url":"https://page.test","expires_at":86400`, 6 * day},
		"multibanco_display_details":         {`"hosted_voucher_url":"https://page.test","expires_at":86400`, 6 * day},
		"pix_display_qr_code":                {`"hosted_instructions_url":"https://page.test","expires_at":86400`, day},
		"display_bank_transfer_instructions": {`"hosted_instructions_url":"https://page.test"`, 31 * day},
		"paynow_display_qr_code":             {`"hosted_instructions_url":"https://page.test"`, 0},
		"alipay_handle_redirect":             {`"url":"https://page.test"`, 0},
	} {
		n := read(t, "payment_intent.requires_action", `"object":"payment_intent","status":"requires_action","created":86400,"client_secret":"s",
			"next_action":{"type":"`+kind+`","`+kind+`":{`+c.details+`}}`).News[0]
		assert.Equal(t, &provider.Action{Type: "redirect", URL: "https://page.test", Data: []byte(`{"client_secret":"s"}`)}, n.Action, kind)
		assert.Equal(t, c.lasts > 0, n.Offline, kind)
		if n.Offline {
			assert.Equal(t, c.lasts, n.Expires.Sub(time.Unix(0, 0)), kind)
		}
	}
}
