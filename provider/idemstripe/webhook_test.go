package idemstripe_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

func read(t *testing.T, eventType, requestID, fields string) provider.Reading {
	t.Helper()
	receiver, err := idemstripe.NewReceiver(idemstripe.Config{WebhookSecrets: []string{"whsec_test"}})
	require.NoError(t, err)
	data := fmt.Appendf(nil, `{"request":{"id":%q},"data":{"object":{"id":"x","currency":"usd","payment_intent":"pi_1",%s}}}`, requestID, fields)
	reading, err := receiver.Read(t.Context(), provider.Notice{Type: eventType, Data: data})
	require.NoError(t, err)
	return reading
}

func TestWarningsAreNotTakenForThePaymentsOwn(t *testing.T) {
	assert.Nil(t, read(t, "radar.early_fraud_warning.created", "", `"object":"radar.early_fraud_warning"`).About)
	assert.Nil(t, read(t, "charge.dispute.created", "", `"object":"dispute","status":"warning_needs_response"`).About)
	assert.Equal(t, "pi_1", read(t, "charge.succeeded", "", `"object":"charge","status":"succeeded"`).About.PaymentID)
}

func TestSecondChangesAreToldFromRepeats(t *testing.T) {
	const refunded = `"object":"charge","amount_refunded":500`
	first := read(t, "charge.refunded", "req_1", refunded)
	assert.EqualValues(t, 500, first.Refunded)
	assert.Equal(t, first.Change, read(t, "charge.refunded", "req_1", refunded).Change)
	assert.NotEqual(t, first.Change, read(t, "charge.refunded", "req_2", refunded).Change)
	assert.NotEqual(t,
		read(t, "charge.dispute.closed", "", `"object":"dispute","status":"lost"`).Change,
		read(t, "charge.dispute.closed", "", `"object":"dispute","status":"won"`).Change)
}

func TestPreventedDisputeCountsOnlyIfItTookMoney(t *testing.T) {
	prevented := func(movements string) provider.Reading {
		return read(t, "charge.dispute.created", "", `"object":"dispute","status":"prevented","amount":500,"balance_transactions":[`+movements+`]`)
	}
	resolved := prevented(`{"amount":-460}`)
	assert.Equal(t, []provider.News{{
		Subject: provider.OfDispute, State: provider.StateSucceeded, PaymentID: "pi_1", ID: "x", Money: provider.Money{Amount: 500, Currency: "USD"},
	}}, resolved.News)
	assert.Greater(t, resolved.Rank, read(t, "charge.dispute.created", "", `"object":"dispute","status":"needs_response"`).Rank)
	for _, blocked := range []string{"", `{"amount":0,"fee":1500}`, `{"amount":500},{"amount":-500}`} {
		assert.Empty(t, prevented(blocked).News, blocked)
	}
}
