package demo

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestServeLeavesTheConsoleOnTheDemosTrouble(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Serve(ctx, out, false, "127.0.0.1:0")
		out.Close()
	}()
	printed := map[string]string{}
	for lines := bufio.NewScanner(output); printed["Token"] == "" && lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) == 2 {
			printed[words[0]] = words[1]
		}
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, printed["Console"], nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+printed["Token"])
	response, err := newClient().Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	for _, shown := range []string{"order-1008", "60 requests on POST /shipments", "order 1009, attempt 1", ">quarantined<", ">dead letter<", "replayed <b>", "stored <b>"} {
		assert.Contains(t, string(page), shown)
	}
	stop()
	require.NoError(t, <-ended)
}

func TestServeRefusesAnAddressWithNoLoopbackHost(t *testing.T) {
	for _, address := range []string{":0", "8081"} {
		require.ErrorContains(t, Serve(t.Context(), io.Discard, false, address), "only on loopback")
	}
}
