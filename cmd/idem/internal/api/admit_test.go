package api

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem/payment"
)

func TestSlowCallsAreShedPastTheBudget(t *testing.T) {
	for name, sent := range map[string]int{"small bodies": 1, "large bodies": maxBody} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a := New(Config{Payments: new(payment.Service), Logger: slog.New(slog.DiscardHandler)}).WithTokens("", "token", "")
				start := strings.Repeat("x", sent)
				put := func(rest io.Reader) *httptest.ResponseRecorder {
					r, w := httptest.NewRequest(http.MethodPut, "/v1/payments/shop/1/1", io.MultiReader(strings.NewReader(start), rest)), httptest.NewRecorder()
					r.Header.Set("Authorization", "Bearer token")
					a.ServeHTTP(w, r)
					return w
				}
				never, hangUp := io.Pipe()
				for range buffered / (callOverhead + bodyCopies*sent) {
					// One at a time, since calls that grow together can be shed together, and leave room.
					go put(never)
					synctest.Wait()
				}

				shed := put(http.NoBody)
				assert.Equal(t, http.StatusServiceUnavailable, shed.Code)
				assert.Contains(t, shed.Body.String(), "problem:overloaded")
				assert.Equal(t, "1", shed.Header().Get("Retry-After"))
				assert.Equal(t, "close", shed.Header().Get("Connection"))

				hangUp.Close()
				synctest.Wait()
				assert.Contains(t, put(http.NoBody).Body.String(), "is not valid JSON", "it is read again")
			})
		})
	}
}
