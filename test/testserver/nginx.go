//go:build unix

package testserver

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const nginxConfig = `daemon off; master_process off; pid nginx.pid; events {}
http {
	access_log off;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server { listen unix:%s; %s }
}`

// StartNginx runs nginx with a server block's directives until the test ends. The transport that it
// returns sends every request there.
func StartNginx(t *testing.T, directives string) *http.Transport {
	program, err := Find("nginx")
	Check(t, err)
	dir, err := os.MkdirTemp("", "nginx") // A socket's path must be short.
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	socket, settings := filepath.Join(dir, "socket"), filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(settings, fmt.Appendf(nil, nginxConfig, socket, directives), 0o600))
	nginx := exec.CommandContext(t.Context(), program, "-p", dir, "-e", "stderr", "-c", settings)
	nginx.Stderr = t.Output()
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() }) // The test's end kills it.

	dial := func(context.Context, string, string) (net.Conn, error) { return net.Dial("unix", socket) }
	require.Eventually(t, func() bool {
		conn, err := dial(t.Context(), "", "")
		return err == nil && conn.Close() == nil
	}, time.Minute, 5*time.Millisecond)
	return &http.Transport{DialContext: dial, DisableKeepAlives: true}
}
