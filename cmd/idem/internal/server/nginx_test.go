//go:build unix

package server

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/testserver"
)

const nginxConfig = `daemon off; master_process off; pid nginx.pid; events {}
http {
	access_log off;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server { listen unix:%s; location / { proxy_pass %s; %s } }
}`

// behindNginx makes the client reach the server through a real nginx, which has these directives.
func (r *rig) behindNginx(directives string) *rig {
	program, err := testserver.Find("nginx")
	testserver.Check(r.t, err)
	dir, err := os.MkdirTemp("", "nginx") // a socket's path must be short
	require.NoError(r.t, err)
	r.t.Cleanup(func() { assert.NoError(r.t, os.RemoveAll(dir)) })
	socket := filepath.Join(dir, "socket")
	settings := tempFile(r.t, fmt.Appendf(nil, nginxConfig, socket, r.URL(), directives))
	nginx := exec.CommandContext(r.t.Context(), program, "-p", dir, "-e", "stderr", "-c", settings)
	nginx.Stderr = r.t.Output()
	require.NoError(r.t, nginx.Start())
	r.t.Cleanup(func() { _ = nginx.Wait() }) // the test's end kills it

	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", socket) }
	require.Eventually(r.t, func() bool {
		conn, err := dial(r.t.Context(), "", "")
		return err == nil && conn.Close() == nil
	}, patience, poll)
	r.client = &http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}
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
