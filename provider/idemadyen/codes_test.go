package idemadyen

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func published(t *testing.T, name string) []string {
	list, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	codes := strings.Fields(regexp.MustCompile(`#.*`).ReplaceAllString(string(list), ""))
	require.NotEmpty(t, codes)
	return codes
}

func TestEachErrorCodeButTheGenericOneIsClassified(t *testing.T) {
	assert.Equal(t, []string{"000"}, errorOutcomes.Unlisted(strings.Join(published(t, "error_codes.txt"), "\n")))
}

func TestEachResultCodeIsClassified(t *testing.T) {
	for _, code := range published(t, "result_codes.txt") {
		assert.Contains(t, resultCodes, code)
	}
}

func TestEachEventIsClassified(t *testing.T) {
	// These change nothing that idem records, and go to the application's handler.
	passedOn := strings.Fields(`
		ACH_NOTIFICATION_OF_CHANGE AUTHENTICATION AUTHORISATION_ADJUSTMENT AUTORESCUE CANCEL_AUTORESCUE
		DIRECT_DEBIT_NOTICE_OF_CHANGE_NOTIFICATION HANDLED_EXTERNALLY INFORMATION_SUPPLIED ISSUER_COMMENTS MANUAL_REVIEW_ACCEPT
		MANUAL_REVIEW_REJECT RECURRING_CONTRACT REFUND_WITH_DATA REPORT_AVAILABLE VOID_PENDING_REFUND`)
	for _, code := range published(t, "event_codes.txt") {
		_, isRead := meanings[text(code+" true")]
		assert.NotEqual(t, isRead, slices.Contains(passedOn, code), code)
	}
}
