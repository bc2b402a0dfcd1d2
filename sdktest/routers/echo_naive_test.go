package routers

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem"
)

// With echo.WrapMiddleware alone, the guard never sees how an error is answered.
func TestNaiveEchoNeverStoresOrSendsAFalseSuccess(t *testing.T) {
	for name, build := range map[string]func(*app) http.Handler{"v4": naiveEcho4, "v5": naiveEcho5} {
		for path, status := range map[string]int{"/decline": 402, "/fail": 500, "/panic": 500, "/late-panic": 500} {
			for _, encoding := range []string{"identity", "gzip"} {
				t.Run(name+path+"/"+encoding, func(t *testing.T) {
					a := start(t, build)
					assert.Equal(t, status, a.post(path, "k", "", header("Accept-Encoding", encoding)).status)
					assertProblem(t, a.post(path, "k", ""), 409, idem.ErrUnknown)
					assert.EqualValues(t, 1, a.runs.Load())
					assert.Equal(t, 1, a.unknownRequests())
				})
			}
		}
		t.Run(name+"/success", func(t *testing.T) {
			a := start(t, build)
			first := a.post("/orders/42/pay", "k", "")
			assert.Equal(t, "42", receiptIn(t, first).Order)
			assert.Equal(t, first.asReplay(), a.post("/orders/42/pay", "k", ""))
		})
	}
}
