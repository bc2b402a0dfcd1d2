//go:build unix

package gateway

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/nodetest"
	"github.com/idem/idem/test/testserver"
)

func sessionsRecipe(t *testing.T, language string) string {
	return recipe(t, "recipes.md", "A browser app behind nginx", language)
}

// startExpress returns the application's address.
func startExpress(t *testing.T) string {
	nodetest.Install(t, ".")
	node := exec.CommandContext(t.Context(), "node", "app.mjs", sessionsRecipe(t, "js"))
	node.Stderr = t.Output()
	output, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start())
	t.Cleanup(func() { _ = node.Wait() }) // The test's end kills it.
	var port string
	_, err = fmt.Fscanln(output, &port)
	require.NoError(t, err)
	return "127.0.0.1:" + port
}

func TestCookieSessionsBehindNginx(t *testing.T) {
	gateway := serve(t, strings.ReplaceAll(sessionsRecipe(t, "toml"), "127.0.0.1:3000", startExpress(t)))
	nginx := testserver.StartNginx(t, strings.ReplaceAll(sessionsRecipe(t, "nginx"), "http://127.0.0.1:8080", gateway.URL))

	// A visitor has its own cookies, and posts to a path with some headers.
	newVisitor := func() func(string, http.Header) string {
		jar, err := cookiejar.New(nil)
		require.NoError(t, err)
		client := &http.Client{Transport: nginx, Jar: jar}
		return func(path string, header http.Header) string {
			request, err := http.NewRequest(http.MethodPost, "http://shop.example"+path, nil)
			require.NoError(t, err)
			if header != nil {
				request.Header = header.Clone()
			}
			response, err := client.Do(request)
			require.NoError(t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			return fmt.Sprint(response.StatusCode, " ", string(body))
		}
	}
	keyed := http.Header{"Idempotency-Key": {"k"}}
	ann, bob := newVisitor(), newVisitor()
	ann("/login/ann", nil)
	bob("/login/bob", nil)
	assert.Equal(t, "201 payment 1 by ann", ann("/payments", keyed))
	assert.Equal(t, "201 payment 1 by ann", ann("/payments", keyed))
	assert.Equal(t, "201 payment 2 by bob", bob("/payments", http.Header{"Idempotency-Key": {"k"}, "X-User-Id": {"ann"}}))

	ann("/logout", nil)
	assert.Regexp(t, "^401 .*no-caller", ann("/payments", keyed))
	ann("/login/ann", nil)
	assert.Equal(t, "201 payment 1 by ann", ann("/payments", keyed), "a new session is the same caller")
}
