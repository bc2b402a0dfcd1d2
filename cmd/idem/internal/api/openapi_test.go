package api

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	assert.JSONEq(t, string(committed), served.Body.String(), "run: go test ./internal/server/api -update")
}

func TestTheGuideHasEveryCallAndProblem(t *testing.T) {
	guide, err := os.ReadFile("../../../../docs/api.md")
	require.NoError(t, err)
	for _, op := range operations {
		assert.Contains(t, string(guide), "| `"+op.method+" "+strings.Replace(op.path, paymentPath, "…", 1)+"` |")
		for _, p := range slices.Concat(usualProblems, op.problems, []*problem{wrongMethod}) {
			assert.Contains(t, string(guide), fmt.Sprintf("| `%s` | %d |", strings.TrimPrefix(string(p.Type), problemPrefix), p.Status))
		}
	}
}
