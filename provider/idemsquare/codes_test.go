package idemsquare

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
)

//go:embed testdata/error-codes.txt
var knownCodes string

func TestEveryErrorCodeIsClassified(t *testing.T) {
	assert.Empty(t, errorOutcomes.Unlisted(knownCodes))
}

// The lists are those of Square's specification. A dispute's INQUIRY_ states are left out, since they withhold no money.
func TestEveryStatusIsClassified(t *testing.T) {
	assert.Subset(t, states[provider.OfPayment], strings.Fields("APPROVED PENDING COMPLETED CANCELED FAILED"))
	assert.Subset(t, states[provider.OfRefund], strings.Fields("PENDING COMPLETED REJECTED FAILED"))
	assert.Subset(t, states[provider.OfDispute], strings.Fields("EVIDENCE_REQUIRED PROCESSING WON LOST ACCEPTED"))
}
