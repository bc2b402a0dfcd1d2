package console_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/store/memstore"
)

func withToken(t *testing.T, token string) *client {
	t.Helper()
	return open(t, console.Config{Guard: newGuard(t), Token: token})
}

func TestNewRefusesAConsoleThatIsSetUpWrongly(t *testing.T) {
	guard, anyone := newGuard(t), func(*http.Request) string { return "anyone" }
	for complaint, config := range map[string]console.Config{
		"needs a login":   {Guard: guard},
		"exactly one":     {Guard: guard, Token: token, Authenticate: anyone},
		"Token is blank":  {Guard: guard, Token: "\n"},
		"nothing to show": {Token: token},
		`Path "ops/"`:     {Guard: guard, Token: token, Path: "ops"},
		`Path "//ops/"`:   {Guard: guard, Token: token, Path: "//ops"},
		`Path "/{x}/"`:    {Guard: guard, Token: token, Path: "/{x}"},
	} {
		_, err := console.New(config)
		assert.ErrorContains(t, err, complaint)
	}
}

func TestEveryPageNeedsALogin(t *testing.T) {
	c := withToken(t, token)
	for _, page := range []string{"", "list?kind=request", "search?q=x", "record?id=x", "order?order=x", "action?id=x", "export", "bulk", "job?id=x", "absent"} {
		assert.Contains(t, c.get("/console/"+page).location(), "/console/login?next=", page)
	}
	assert.Contains(t, c.get("/console/login").post("/console/action?id=x").location(), "/console/login")
	assert.Equal(t, http.StatusUnauthorized, c.signIn("wrong").Code)
	assert.Equal(t, http.StatusUnauthorized, c.signIn("").Code)
	assert.Equal(t, http.StatusBadRequest, c.submit("name", " ", "token", token).Code)
	assert.NotContains(t, c.page(), token)
	assert.NotContains(t, c.cookies, "idem_session")

	assert.Equal(t, "/console/", c.signIn(" "+token+"\n").location())
	assert.Contains(t, c.get("/console/").page(), "All clear")
	assert.Equal(t, "no-store", c.Header().Get("Cache-Control"))
	assert.Contains(t, c.Header().Get("Content-Security-Policy"), "default-src 'none'")
	assert.Equal(t, http.StatusNotFound, c.get("/console/record?id=%00%ff").Code)
	assert.Equal(t, http.StatusNotFound, c.get("/console/list?kind=payment").Code)
	assert.Contains(t, c.get("/console/search?q=x").page(), "Nothing found")

	c.post("/console/logout")
	assert.Equal(t, http.StatusSeeOther, c.get("/console/").Code)
}

func TestASessionIsSignedExpiresAndHoldsOnOtherInstances(t *testing.T) {
	same, other := withToken(t, token), withToken(t, "another token")
	c := withToken(t, token)
	synctest.Test(t, func(t *testing.T) {
		session := c.signIn(token).cookies["idem_session"]
		assert.True(t, session.HttpOnly)
		assert.False(t, session.Secure)
		assert.Equal(t, http.SameSiteLaxMode, session.SameSite)
		assert.Equal(t, "/console/", session.Path)

		status := func(c *client, value string) int {
			c.cookies[session.Name] = &http.Cookie{Name: session.Name, Value: value}
			return c.get("/console/absent").Code
		}
		assert.Equal(t, http.StatusNotFound, status(same, session.Value))
		assert.Equal(t, http.StatusSeeOther, status(other, session.Value))
		assert.Equal(t, http.StatusSeeOther, status(same, "9"+session.Value))
		time.Sleep(12 * time.Hour)
		assert.Equal(t, http.StatusSeeOther, status(same, session.Value))
	})
	c.get("/console/login").post("https://example.com/console/login", "name", "on-call", "token", token)
	assert.True(t, c.cookies["idem_session"].Secure)
}

func TestSigningOutEndsEveryCopyOfTheSessionAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := console.Config{Guard: newGuard(t), Token: token}
		operator, colleague, copied := open(t, config).signIn(token), open(t, config).signIn(token), open(t, config)
		session := operator.cookies["idem_session"]
		withCopy := func() *client {
			copied.cookies[session.Name] = session
			return copied
		}
		require.Equal(t, http.StatusOK, withCopy().get("/console/").Code)

		require.Equal(t, "/console/login", operator.get("/console/").post("/console/logout").location())
		assert.Contains(t, withCopy().post("/console/action?id=x").location(), "/console/login")
		assert.Equal(t, http.StatusOK, colleague.get("/console/").Code, "the same name, signed in at the same moment")
		assert.Equal(t, http.StatusOK, operator.signIn(token).get("/console/").Code)
		time.Sleep(12*time.Hour - time.Second)
		assert.Contains(t, withCopy().get("/console/").location(), "/console/login")
		assert.NotContains(t, copied.get(copied.location()).page(), "Signed in")
	})
}

func TestSigningOutSaysWhenTheStoreIsDown(t *testing.T) {
	st := memstore.New(memstore.Config{})
	guard, err := idem.New(st, idem.Config{Caller: idem.SingleCaller, Logger: quiet})
	require.NoError(t, err)
	c := open(t, console.Config{Guard: guard, Token: token, Logger: quiet}).signIn(token)
	require.NoError(t, st.Close())

	assert.Equal(t, http.StatusServiceUnavailable, c.get("/console/absent").Code, "a session that cannot be checked admits nobody")
	assert.Contains(t, c.post("/console/logout").page(), "a copy of its cookie may work")
	assert.Contains(t, c.get("/console/").location(), "/console/login")
}

func TestGuessingIsSlowedAndKeepsNobodyOutForLong(t *testing.T) {
	operator := withToken(t, token)
	synctest.Test(t, func(t *testing.T) {
		operator.signIn(token).get("/console/login").post("/console/logout")
		stranger := *operator
		stranger.cookies, stranger.header = map[string]*http.Cookie{}, http.Header{}
		for range 5 {
			require.Equal(t, http.StatusUnauthorized, stranger.signIn("wrong").Code)
		}
		assert.Equal(t, http.StatusTooManyRequests, stranger.signIn(token).Code)
		stranger.header.Set("Authorization", "Bearer "+token)
		assert.Equal(t, http.StatusTooManyRequests, stranger.get("/console/").Code)
		assert.Equal(t, http.StatusSeeOther, operator.signIn(token).Code, "a browser that has signed in before")

		time.Sleep(3 * time.Second)
		assert.Equal(t, http.StatusSeeOther, stranger.signIn(token).Code)
	})
}

func TestRedirectsStayInTheConsole(t *testing.T) {
	c := withToken(t, token)
	for next, want := range map[string]string{
		"/console/record?id=a%2Fb":       "/console/record?id=a%2Fb",
		"https://example.com/":           "/console/",
		"//example.com/record?id=1":      "/console/record?id=1",
		`/\example.com`:                  "/console/",
		"/console/../../example.com\r\n": "/console/",
	} {
		assert.Equal(t, want, c.get("/console/login").submit("name", "on-call", "token", token, "next", next).location())
		assert.Equal(t, want, c.get("/console/").post("/console/theme", "theme", "dark", "next", next).location())
	}
}

func TestAFormFromElsewhereIsRefused(t *testing.T) {
	guard, _ := crashed(t, "key-1")
	c := open(t, console.Config{Guard: guard, Token: token})
	beforeLogin := c.get("/console/login").find(`name="form_token" value="([^"]+)"`)
	c.signIn(token)
	anothers := withToken(t, token).signIn(token).get("/console/").find(`name="form_token" value="([^"]+)"`)
	release := strings.TrimPrefix(c.get("/console/").follow("key-1").find(`href="([^"]+)">Release`), "/console/")
	for _, page := range []string{release, "bulk?kind=request&as=failed", "login", "logout", "theme"} {
		for _, formToken := range []string{"", beforeLogin, anothers} {
			c.send(http.MethodPost, "/console/"+page, url.Values{"form_token": {formToken}, "name": {"another"}, "token": {token}, "reason": {"forged"}})
			assert.Empty(t, c.Result().Cookies(), page)
			assert.True(t, c.Code == http.StatusForbidden || strings.HasPrefix(page, "login"), "%s got %d", page, c.Code)
		}
		for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "https://other.example"} {
			c.get("/console/").header.Set(name, value)
			assert.Equal(t, http.StatusForbidden, c.post("/console/"+page).Code)
			c.header.Del(name)
		}
	}
	assert.NotContains(t, c.get("/console/").follow("key-1").page(), "forged")
	assert.Equal(t, http.StatusBadRequest, c.get("/console/").post("/console/action", "body", strings.Repeat("x", 1<<20)).Code)
}

func TestTheApplicationsOwnLogin(t *testing.T) {
	c := open(t, console.Config{Guard: newGuard(t), Path: "/staff/idem", Authenticate: func(r *http.Request) string { return r.Header.Get("X-Staff") }})
	c.header.Set("Authorization", "Bearer ")
	assert.Equal(t, http.StatusForbidden, c.get("/staff/idem/").Code)
	c.header.Set("X-Staff", "support")
	assert.Contains(t, c.get("/staff/idem/").page(), "<b>support</b>")
	assert.NotContains(t, c.page(), "Sign out")
	assert.Equal(t, "/staff/idem/style.css", c.find(`stylesheet" href="([^"]+)"`))
	assert.Equal(t, http.StatusForbidden, c.send(http.MethodPost, "/staff/idem/bulk?kind=request&as=failed", nil).Code)
}

func TestAStrangersPageOwesNothingToTheToken(t *testing.T) {
	one, other := withToken(t, token).get("/console/login"), withToken(t, "another token")
	other.cookies = one.cookies
	assert.Equal(t, one.page(), other.get("/console/login").page(), "or the token could be guessed offline")
}

func TestASecondSignInTabWorks(t *testing.T) {
	first := withToken(t, token).get("/console/login")
	second := *first
	first.submit("name", "on-call", "token", token)
	assert.Equal(t, "/console/list", second.submit("name", "on-call", "token", token, "next", "/console/list").location())
	assert.Equal(t, http.StatusOK, second.get("/console/list").Code)
}
