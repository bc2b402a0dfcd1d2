package test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/test/idemproc"
)

func TestStoreOutage(t *testing.T) {
	for name, start := range map[string]func(*testing.T) (server, string){"postgres": startPostgres, "redis": startRedis} {
		for _, fault := range []string{"killed", "frozen"} {
			t.Run(name+"/"+fault, func(t *testing.T) {
				t.Parallel()
				database, url := start(t)
				upstream := startApp(t)
				instance := serve(t, configure(t, url, upstream, ""))
				require.Equal(t, reply{201, "before run 1"}, post(instance, "/once", "before"))
				finishing := upstream.hold(t, instance, "/once", "held")

				if fault == "killed" {
					database.Kill()
				} else {
					database.Pause()
				}
				upstream.release()
				refused := post(instance, "/once", "during")
				assert.Equal(t, http.StatusServiceUnavailable, refused.status)
				assert.Contains(t, refused.body, "store-unavailable")
				assert.Empty(t, upstream.runs("during"))
				assert.Contains(t, (<-finishing).body, "not-stored")

				if fault == "killed" {
					require.NoError(t, database.Start())
				} else {
					database.Resume()
				}
				for _, key := range []string{"before", "held", "during"} {
					retryUntil(t, instance, "/once", key, key+" run 1")
					assert.Len(t, upstream.runs(key), 1)
				}
			})
		}
	}
}

func TestStoreKeyRotation(t *testing.T) {
	_, url := startPostgres(t)
	upstream := startApp(t)
	older, newer := `"`+strings.Repeat("A", 43)+`="`, `"`+strings.Repeat("B", 42)+`A="`
	with := func(keys string) string { return configure(t, url, upstream, "store_keys = ["+keys+"]") }

	require.Equal(t, reply{201, "K run 1"}, post(serve(t, with(older)), "/once", "K"))
	rotated := serve(t, with(newer))
	assert.Contains(t, post(rotated, "/once", "K").body, "record-unreadable")
	assert.Contains(t, post(serve(t, configure(t, url, upstream, "")), "/once", "K").body, "record-unreadable")

	result := idemproc.Run(t, with(newer+", "+older), "reseal", "--config", "idem.toml", "--json")
	assert.JSONEq(t, `{"resealed": 1, "unfinished": 0, "unreadable": 0}`, result.Stdout, result.Stderr)
	assert.Equal(t, reply{201, "K run 1"}, post(rotated, "/once", "K"))
}
