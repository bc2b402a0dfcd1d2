//go:build unix

package redisstore_test

import (
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/test/testserver"
)

func refusal(t *testing.T, url string) error {
	t.Helper()
	_, err := redisstore.Open(t.Context(), url)
	require.Error(t, err)
	require.NotContains(t, err.Error(), "hunter")
	require.NotContains(t, err.Error(), "cannot be reached")
	return err
}

func TestRefusesAServerThatCouldLoseRecords(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		"appendonly no":                           "appendonly is no (set it to yes)",
		"appendfsync everysec":                    "appendfsync is everysec (set it to always)",
		"no-appendfsync-on-rewrite yes":           "no-appendfsync-on-rewrite is yes (set it to no)",
		`rename-command CONFIG ""`:                "appendfsync cannot be read (allow CONFIG GET",
		"user default on nopass ~* +@all -config": "appendfsync cannot be read (allow CONFIG GET",
	} {
		t.Run(settings, func(t *testing.T) {
			server := start(t, testserver.StartRedis, settings)
			err := refusal(t, server.URL)
			require.ErrorIs(t, err, redisstore.ErrUnsafe)
			for _, part := range []string{want, server.Addr, "allow_loss=true"} {
				require.ErrorContains(t, err, part)
			}
			require.ErrorIs(t, refusal(t, with(server.URL, "allow_eviction=true")), redisstore.ErrUnsafe)
			apply(t, open(t, with(server.URL, "allow_loss=true")), create("a"))
		})
	}
}

func TestRefusesAServerThatEvictsWhateverAllowLossSays(t *testing.T) {
	t.Parallel()
	const managed = `rename-command CONFIG ""`
	for _, settings := range [][]string{
		{"maxmemory-policy allkeys-lru", "maxmemory 1gb"},
		{"maxmemory-policy volatile-lru", "maxmemory 1gb", managed},
		{"maxmemory-policy volatile-ttl", managed},
	} {
		url := with(start(t, testserver.StartRedis, settings...).URL, "allow_loss=true")
		err := refusal(t, url)
		require.ErrorIs(t, err, redisstore.ErrUnsafe)
		require.ErrorContains(t, err, strings.Replace(settings[0], " ", " is ", 1))
		require.ErrorContains(t, err, "add allow_eviction=true to the URL")
		apply(t, open(t, with(url, "allow_eviction=true")), create("a"))
	}
}

func TestRefusesEveryMasterOfACluster(t *testing.T) {
	t.Parallel()
	cluster := start(t, testserver.StartRedisCluster)
	for _, node := range cluster.Nodes {
		do(t, node, "CONFIG SET appendfsync no")
		for _, url := range []string{cluster.URL, cluster.Nodes[0].URL} {
			err := refusal(t, url)
			require.ErrorIs(t, err, redisstore.ErrUnsafe)
			require.ErrorContains(t, err, node.Addr)
		}
		do(t, node, "CONFIG SET appendfsync always")
	}
	apply(t, open(t, cluster.Nodes[0].URL), create("a"))
}

func TestRefusesARestartWithOtherSettings(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "appendfsync everysec")
	do(t, server, "CONFIG SET appendfsync always")
	st := open(t, server.URL)
	server.Kill()
	require.NoError(t, server.Start())

	_, err := st.Put(t.Context(), create("first"))
	require.Error(t, err)
	comesToRefuse(t, st, "appendfsync is everysec")
	require.Equal(t, "1", do(t, server, "DBSIZE"), "only the marker is there")
}

func TestRefusesSettingsChangedWhileRunning(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "maxmemory-policy allkeys-lru") // harmless without a limit
	st := open(t, with(server.URL, "allow_loss=true"))
	do(t, server, "CONFIG SET maxmemory 1gb")
	var err error
	for i, began := 0, time.Now(); err == nil && time.Since(began) < patience; i++ {
		_, err = st.Put(t.Context(), create(strconv.Itoa(i)))
	}
	require.ErrorContains(t, err, "maxmemory-policy is allkeys-lru", "even the first error names the setting")
	require.NotContains(t, err.Error(), "closed network connection")
	comesToRefuse(t, st, "maxmemory-policy is allkeys-lru")
	do(t, server, "CONFIG SET maxmemory-policy noeviction")
	recovers(t, st, create("a"))
}

func TestRefusesAReplicaOrASentinelAsTheServer(t *testing.T) {
	t.Parallel()
	servers := start(t, testserver.StartRedisSentinel)
	require.ErrorContains(t, refusal(t, servers.Replica.URL), "replica")
	require.ErrorContains(t, refusal(t, servers.Sentinel.URL), "master_set=NAME")
	require.ErrorContains(t, refusal(t, with(servers.Sentinel.URL, "master_set=other")), "No such master")
	require.ErrorContains(t, refusal(t, with(servers.Master.URL, "master_set=main")), "remove master_set")
}

func TestLoginDatabaseAndPrefix(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis, "requirepass hunter1", "user shop on >hunter/2@ ~shop:* +@all")
	as := func(login, rest string) string { return "redis://" + login + "@" + server.Addr + rest }

	w := apply(t, open(t, as("shop:hunter%2F2%40", "/3?prefix=shop")), create("a"))
	holds(t, open(t, as(":hunter1", "/3?prefix=shop")), w)
	for _, elsewhere := range []string{"/3", "/2?prefix=shop"} {
		apply(t, open(t, as(":hunter1", elsewhere)), create("a"))
	}

	require.ErrorContains(t, refusal(t, server.URL), "needs a password")
	require.ErrorContains(t, refusal(t, as(":hunter3", "")), "check the URL's user and password")
	require.ErrorContains(t, refusal(t, with(server.URL, "master_set=main")), "sentinel_password")
	require.ErrorContains(t, refusal(t, as("shop:hunter%2F2%40", "")), "NOPERM")
}

func TestTLSChecksTheServer(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedisTLS)
	require.ErrorContains(t, refusal(t, with(server.URL, "server_name=other.example")), "other.example")

	u, err := url.Parse(server.URL)
	require.NoError(t, err)
	query := u.Query()
	query.Del("ca_file")
	u.RawQuery = query.Encode()
	require.ErrorContains(t, refusal(t, u.String()), "check ca_file")
	require.ErrorContains(t, refusal(t, "redis://"+u.Host), "write rediss://")
	require.ErrorContains(t, refusal(t, "rediss://"+start(t, testserver.StartRedis).Addr), "write redis://")
}

func TestBadURLs(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	for url, want := range map[string]string{
		"http://:hunter2@HOST":                                     "it is not redis://",
		"redis://":                                                 "it is not redis://",
		"redis://:hunter%2@HOST":                                   "percent-encode",
		"redis://:hunter/2@HOST":                                   "percent-encode",
		"redis://127.0.0.1:1?hunter@HOST":                          "percent-encode",
		"redis://127.0.0.1:1#hunter@HOST":                          "percent-encode",
		"redis://127.0.0.1,HOST":                                   "addr=host:port",
		"redis://:hunter2@HOST/hunter":                             "database number",
		"redis://:hunter2@HOST?allowloss=true":                     `no option "allowloss"`,
		"redis://HOST?password=hunter2":                            `no option "password"`,
		"redis://HOST?allow_loss=maybe":                            "true or false",
		"redis://HOST?allow_eviction=maybe":                        "true or false",
		"redis://HOST?allow_loss":                                  "allow_loss has no value",
		"redis://HOST?prefix=a&prefix=b":                           "prefix is given twice",
		"redis://HOST?prefix={a}":                                  "braces",
		"redis://HOST?ca_file=ca.pem":                              "needs the scheme rediss",
		"rediss://HOST?ca_file=absent.pem":                         "absent.pem",
		"rediss://HOST?ca_file=put.lua":                            "no PEM certificate",
		"rediss://HOST?cert_file=put.lua":                          "cert_file and key_file",
		"redis://HOST?sentinel_password=hunter2":                   "needs master_set",
		"redis://HOST?master_set=m&sentinel_password=my&hunter2=x": "%26",
	} {
		require.ErrorContains(t, refusal(t, strings.Replace(url, "HOST", server.Addr, 1)), want, url)
	}
}

func TestAToolLeavesNoMarkerUntilItWrites(t *testing.T) {
	t.Parallel()
	server := start(t, testserver.StartRedis)
	st, err := redisstore.OpenUnmarked(t.Context(), server.URL)
	require.NoError(t, err)
	defer st.Close()
	w := create("first")
	_, err = st.Get(t.Context(), w.Key)
	require.NoError(t, err)
	require.Equal(t, "0", do(t, server, "DBSIZE"))

	_, err = st.Put(t.Context(), w)
	require.NoError(t, err)
	markers := do(t, server, "EVAL return(#redis.call('KEYS','*probe')) 0")
	require.Equal(t, "1", markers)
}
