package api

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/payment"
)

var update = flag.Bool("update", false, "rewrite docs/openapi.json")

func TestTheOpenAPIDocumentIsCurrent(t *testing.T) {
	const name = "../../../../docs/openapi.json"
	served := httptest.NewRecorder()
	ServeOpenAPI(served, nil)
	require.Equal(t, http.StatusOK, served.Code)
	if *update {
		require.NoError(t, os.WriteFile(name, served.Body.Bytes(), 0o600))
	}
	committed, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.JSONEq(t, string(committed), served.Body.String(), "run: make openapi")
}

func TestTheGuideHasEveryCallAndProblem(t *testing.T) {
	guide, err := os.ReadFile("../../../../docs/api.md")
	require.NoError(t, err)
	for _, op := range operations {
		assert.Contains(t, string(guide), "| `"+op.method+" "+strings.Replace(op.path, paymentPath, "…", 1)+"` |")
		assert.Subset(t, problemKinds, slices.Concat(usualProblems, op.problems))
	}
	for _, kind := range problemKinds {
		assert.Contains(t, string(guide), fmt.Sprintf("| `%s` | %d |", strings.TrimPrefix(string(kind.Type), problemPrefix), kind.Status))
	}
}

func TestTheDocumentHasEveryEventOfTheGuide(t *testing.T) {
	guide, err := os.ReadFile("../../../../docs/payments.md")
	require.NoError(t, err)
	named := regexp.MustCompile("`((?:payment|refund)\\.[a-z_]+)`").FindAllStringSubmatch(string(guide), -1)
	require.NotEmpty(t, named)
	for _, match := range named {
		assert.Contains(t, slices.Concat(paymentEventTypes, refundEventTypes), match[1])
	}
	for _, status := range statuses {
		if status != payment.InProgress {
			assert.Contains(t, paymentEventTypes, "payment."+string(status))
		}
	}
}
