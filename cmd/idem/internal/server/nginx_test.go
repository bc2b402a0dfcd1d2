//go:build unix

package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/testserver"
)

// behindNginx makes the client reach the server through a real nginx, which has these directives.
func (r *rig) behindNginx(directives string) *rig {
	r.client = &http.Client{Transport: testserver.StartNginx(r.t, "location / { proxy_pass "+r.URL()+"; "+directives+" }")}
	return r
}

func TestAClientBehindNginxCannotNameItself(t *testing.T) {
	for name, directives := range map[string]string{
		"HTTP/1.0":           "proxy_http_version 1.0;", // the default of Debian's nginx
		"forwarding headers": "proxy_http_version 1.1; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;",
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, byHeader, nil)
			require.Equal(t, "ran", r.pay().outcome())
			assert.Equal(t, "no-caller", r.behindNginx(directives).pay().outcome())
			r.send("GET /", "", "X-User-Id", "u1")
			assert.NotContains(t, r.last().Header, "X-User-Id")
		})
	}
}

func TestATrustedNginxNamesTheCaller(t *testing.T) {
	r := start(t, byHeader+"caller.trusted_proxies = ['127.0.0.1']", nil).behindNginx("proxy_set_header X-User-Id $remote_user;")
	assert.Equal(t, "no-caller", r.pay().outcome())
	assert.Equal(t, "ran", r.pay("Authorization", "Basic dTI6").outcome())
	assert.Equal(t, "u2", r.last().Header.Get("X-User-Id"))
}

func TestAnAPIKeyIsSafeBehindNginx(t *testing.T) {
	r := start(t, "caller.api_key = 'Authorization'", nil).behindNginx("")
	assert.Equal(t, "ran", r.pay("Authorization", "Bearer one").outcome())
	assert.Equal(t, "replayed", r.pay("Authorization", "Bearer one").outcome())
	assert.Equal(t, "ran", r.pay("Authorization", "Bearer two").outcome())
	assert.Equal(t, "no-caller", r.pay().outcome())
}
