//go:build unix

package redisstore_test

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/store/storetest"
	"github.com/idem/idem/test/testserver"
)

const (
	patience = 30 * time.Second
	poll     = 20 * time.Millisecond
)

func start[S interface{ Close() }](t *testing.T, starter func(...string) (S, error), settings ...string) S {
	t.Helper()
	server, err := starter(settings...)
	testserver.Check(t, err)
	t.Cleanup(server.Close)
	return server
}

func open(t *testing.T, url string) *redisstore.Store {
	t.Helper()
	st, err := redisstore.Open(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, st.Close()) })
	return st
}

func with(url, option string) string {
	if strings.Contains(url, "?") {
		return url + "&" + option
	}
	return url + "?" + option
}

func TestContract(t *testing.T) {
	t.Parallel()
	for name, url := range map[string]func(*testing.T) string{
		"single":   func(t *testing.T) string { return start(t, testserver.StartRedis).URL },
		"cluster":  func(t *testing.T) string { return start(t, testserver.StartRedisCluster).URL },
		"sentinel": func(t *testing.T) string { return start(t, testserver.StartRedisSentinel).URL },
		"tls":      func(t *testing.T) string { return start(t, testserver.StartRedisTLS).URL },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url := url(t)
			// A new prefix is an empty store, and a pattern must not misread it.
			storetest.Run(t, func(t *testing.T) store.Store { return open(t, with(url, "prefix=[*]"+rand.Text())) })
		})
	}
}
