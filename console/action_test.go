package console_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
)

func (c *client) done() string {
	c.t.Helper()
	require.Equal(c.t, http.StatusSeeOther, c.Code, c.page())
	return c.get(c.location()).page()
}

// crashed returns a guard with an unknown request for each key, and a way to retry one.
func crashed(t *testing.T, keys ...string) (*idem.Guard, func(key string) *httptest.ResponseRecorder) {
	t.Helper()
	guard := newGuard(t)
	route := guard.Require(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }), idem.Route{})
	send := func(key string) *httptest.ResponseRecorder {
		w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/pay", nil)
		r.Header.Set("Idempotency-Key", key)
		route.ServeHTTP(w, r)
		return w
	}
	for _, key := range keys {
		send(key)
	}
	return guard, send
}

func TestARequestIsGivenAResponseByBearerToken(t *testing.T) {
	guard, send := crashed(t, "key-1")
	c := open(t, console.Config{Guard: guard, Token: token})
	c.header.Set("Authorization", "bearer "+token)
	c.get("/console/").follow("key-1").follow("Mark as succeeded")

	whole := []string{"name", "support", "reason", "it shipped", "status", "201", "content_type", "text/plain", "body", "\r\nmade\r\n"}
	for complaint, wrong := range map[string][]string{
		"Give your name":     {"name", ""},
		"Give a reason":      {"reason", " "},
		"needs a status":     {"status", ""},
		"not a content type": {"content_type", "text/"},
	} {
		assert.Contains(t, c.submit(append(whole, wrong...)...).page(), complaint)
		assert.Contains(t, c.page(), "\n\nmade\n</textarea>", "what was typed is kept")
	}
	assert.Contains(t, c.submit(whole...).done(), "<b>support</b>")

	retried := send("key-1")
	assert.Equal(t, http.StatusCreated, retried.Code)
	assert.Equal(t, "\nmade\n", retried.Body.String())
}

func TestAnActionOnAChangedRecordDoesNothing(t *testing.T) {
	guard, _ := crashed(t, "key-1")
	config := console.Config{Guard: guard, Token: token}
	slow, quick := open(t, config).signIn(token), open(t, config).signIn(token)
	link := slow.get("/console/").follow("key-1").find(`href="([^"]+)">Release`)
	slow.get(link)
	quick.get("/console/").follow("key-1").follow("Mark as succeeded").submit("reason", "it shipped").done()

	assert.Equal(t, http.StatusConflict, slow.submit("reason", "no trace").Code)
	for _, shown := range []string{"has changed since you saw it", "succeeded: it shipped", `value="no trace"`} {
		assert.Contains(t, slow.page(), shown)
	}
	versionless, _, _ := strings.Cut(link, "&version=")
	assert.Equal(t, http.StatusConflict, slow.post(versionless, "reason", "no trace").Code)
	assert.Equal(t, http.StatusConflict, slow.get(link).Code)
	assert.NotContains(t, slow.page(), "no trace")

	assert.Contains(t, slow.submit("reason", "it did not ship").done(), "released: it did not ship", "now that it has been seen")
}

func TestPagesOfAListHoldEachRecordOnce(t *testing.T) {
	keys := make([]string, 70)
	for i := range keys {
		keys[i] = fmt.Sprintf("key-%02d", i)
	}
	guard, _ := crashed(t, keys...)
	c := open(t, console.Config{Guard: guard, Token: token}).signIn(token)
	pages := c.get("/console/").follow("Requests").page() + c.follow("Next page").page()
	assert.NotContains(t, c.page(), "Next page")
	for _, key := range keys {
		assert.Equal(t, 1, strings.Count(pages, key), key)
	}
}
