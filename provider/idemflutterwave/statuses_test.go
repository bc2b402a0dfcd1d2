package idemflutterwave

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/provider"
)

// Flutterwave publishes no spec of v3. These statuses are from its guides and from the samples in
// Flutterwave/Node-v3, but for "cancelled", "pending-capture" and "voided", which others have reported.
func TestEachKnownStatusIsClassified(t *testing.T) {
	for _, kind := range []struct {
		topic    string
		statuses map[provider.State]string
	}{
		{"charge", map[provider.State]string{
			provider.StatePending: "new pending success-pending-validation", provider.StateAuthorized: "pending-capture",
			provider.StateSucceeded: "successful", provider.StateFailed: "failed cancelled", provider.StateCanceled: "voided",
			"": "success completed novel",
		}},
		{"refund", map[provider.State]string{
			provider.StatePending:   "completed processing pending pending-momo",
			provider.StateSucceeded: "completed-mpgs completed-bank-transfer completed-momo completed-offline completed-preauth",
			provider.StateFailed:    "failed", "": "successful completed-novel",
		}},
		{"chargeback", map[provider.State]string{
			provider.StatePending: "pending initiated declined", provider.StateFailed: "won", provider.StateSucceeded: "accepted lost", "": "novel",
		}},
	} {
		for want, statuses := range kind.statuses {
			for status := range strings.FieldsSeq(statuses) {
				assert.Equal(t, want, topics[kind.topic].stage(status).state, "%s %s", kind.topic, status)
			}
		}
	}
}
