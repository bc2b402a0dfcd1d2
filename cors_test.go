package idem_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idem/idem"
)

func TestErrorsAreSharedOnlyAfterAPreflight(t *testing.T) {
	const page, allow = "https://shop.example", "Access-Control-Allow-Origin"
	from, guest := header("Origin", page), header("X-User")
	s := newShop(t, idem.Config{}, idem.Route{})
	shared := s.post("k", from, guest).Header()
	assert.Equal(t, page, shared.Get(allow))
	assert.Equal(t, "Origin", shared.Get("Vary"))
	assert.Empty(t, s.post("", from, guest).Header().Get(allow), "no key header")
	assert.Empty(t, s.post("k", from).Header().Get(allow), "the application's own response")
	assert.Empty(t, s.instance(idem.Config{Caller: userHeader, DisableCORS: true}, idem.Route{}).post("k", from, guest).Header().Get(allow))

	inBody := s.instance(s.config, idem.Route{KeyField: "amount"})
	assert.Equal(t, page, inBody.post("", from, guest).Header().Get(allow))
	assert.Empty(t, inBody.post("", from, guest, header("Content-Type", "text/plain")).Header().Get(allow))

	guarded := s.handler
	s.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(allow, "*")
		guarded.ServeHTTP(w, r)
	})
	kept := s.post("k", from, guest).Header()
	assert.Equal(t, []string{"*"}, kept[allow])
	assert.Empty(t, kept.Get("Access-Control-Allow-Credentials"))
	assert.Equal(t, "Retry-After", kept.Get("Access-Control-Expose-Headers"))
}
