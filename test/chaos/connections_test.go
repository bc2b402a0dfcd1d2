package chaos

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	// places is the default of max_connections.
	places = 4096
	// longHeader is just within the default of max_header.
	longHeader = 31 << 10
	// brief is shorter than idem's timeout for a header.
	brief = 5 * time.Second
)

func TestOverloadConnections(t *testing.T) {
	c := endpoints[0].call(ordinarySize)
	cookie := padded("Cookie: ", "\r\n", longHeader)
	var fields strings.Builder
	for n := 0; fields.Len() < longHeader; n++ {
		fmt.Fprintf(&fields, "%x:\r\n", n)
	}
	for _, burst := range []struct {
		name, sends string
		// givesWay says that its connections have no request under way.
		givesWay bool
	}{
		{"Idle after one replay", c.head() + "\r\n" + c.body, true},
		{"Short header, unfinished", c.head(), true},
		{"31 KiB cookie, unfinished", c.head() + cookie, true},
		{"31 KiB of tiny fields, unfinished", c.head() + fields.String(), true},
		{"31 KiB cookie, and no body", c.head() + cookie + "\r\n", false},
	} {
		t.Run(burst.name, func(t *testing.T) {
			overload(t, "sqlite", gatewayAlone, func(t *testing.T, in *instance, d endpoint) row {
				require.True(t, in.send(c).acknowledges())
				var release sync.WaitGroup
				release.Add(1)
				defer release.Done()
				var seen outcomes
				race(3*places, func(int) { seen.time(func() reply { return in.loiter(c, burst.sends, brief, &release) }) })
				seen.report(t)

				// The clients have not hung up yet.
				assert.Equal(t, http.StatusOK, in.send(call{method: http.MethodGet, path: "/healthz"}).status)
				assert.LessOrEqual(t, seen.count(func(r reply) bool { return r.status == stalled }), places)
				if burst.givesWay {
					assert.Eventually(t, func() bool { return in.send(d.call(ordinarySize)).acknowledges() }, brief, retryPause, "a newcomer is served")
				}
				return seen.row(connectionTable, burst.name)
			})
		})
	}
}

// loiter sends text, and then waits for as long as linger. The connection stays open until release is done.
func (in *instance) loiter(c call, text string, linger time.Duration, release *sync.WaitGroup) reply {
	conn, err := in.dialAndSend(c, text, release)
	if err != nil {
		return reply{body: err.Error()}
	}
	_ = conn.SetReadDeadline(time.Now().Add(linger))
	return statusFrom(conn)
}
