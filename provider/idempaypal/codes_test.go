package idempaypal

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

//go:embed testdata/error-codes.txt
var knownCodes string

func TestEveryErrorCodeIsClassified(t *testing.T) {
	assert.Empty(t, errorOutcomes.Unlisted(knownCodes))
}

// The lists are the enums of PayPal's specifications. An order's COMPLETED is left out, since its transactions decide.
func TestEveryStatusIsClassified(t *testing.T) {
	for k, statuses := range map[kind]string{
		anOrder:         "CREATED SAVED APPROVED VOIDED PAYER_ACTION_REQUIRED",
		anAuthorization: "CREATED CAPTURED DENIED PARTIALLY_CAPTURED VOIDED PENDING",
		aCapture:        "COMPLETED DECLINED PARTIALLY_REFUNDED PENDING REFUNDED FAILED",
		aRefund:         "CANCELLED FAILED PENDING COMPLETED",
	} {
		assert.Subset(t, states[k], strings.Fields(statuses))
	}
	assert.Subset(t, batchStates, strings.Fields("DENIED PENDING PROCESSING SUCCESS CANCELED"))
	assert.Subset(t, itemStates, strings.Fields("SUCCESS FAILED PENDING UNCLAIMED RETURNED ONHOLD BLOCKED REFUNDED REVERSED"))
	assert.Subset(t, disputeOutcomes, strings.Fields("RESOLVED_BUYER_FAVOUR RESOLVED_SELLER_FAVOUR RESOLVED_WITH_PAYOUT CANCELED_BY_BUYER ACCEPTED DENIED NONE"))
}
