package chaos

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim/squaresim"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/test/idemproc"
	"github.com/idem/idem/test/testserver"
)

const (
	token      = "token"
	webhookURL = "https://shop.test/webhooks/"
	// proxied names the account that is called through the outbound proxy.
	proxied = "proxied"
)

// database is a store's server.
type database interface {
	Kill()
	Start() error
	Pause()
	Resume()
}

// cluster is some instances of idem serve on one store.
type cluster struct {
	t           *testing.T
	environment *environment
	instances   []*instance
	// toEnvironment is shared, since a call is resent only to the URL that it first went to.
	toEnvironment *faultyProxy
	// database is nil if the store has no server.
	database     database
	storeURL     string
	takesPayment bool
	// settings are further lines of each instance's file.
	settings []string
}

// lack is what an instance's settings leave out.
type lack int

const (
	nothing lack = iota
	noDestination
	noCredentials
)

// instance outlives its processes.
type instance struct {
	dir   string
	lacks lack
	// process is nil while it is dead.
	process atomic.Pointer[process]
	// toStore is nil if the store has no server.
	toStore *faultyProxy
}

type process struct {
	*idemproc.Process
	proxyURL string
}

// startCluster starts instances that all have every setting.
func startCluster(t *testing.T, store string, size int, settings ...string) *cluster {
	return startMixedCluster(t, store, make([]lack, size), settings...)
}

// startMixedCluster starts an instance for each of lacks.
func startMixedCluster(t *testing.T, store string, lacks []lack, settings ...string) *cluster {
	c := &cluster{t: t, environment: startEnvironment(t), takesPayment: store != "redis", settings: settings}
	c.toEnvironment = startFaultyProxy(t, c.environment.address)
	c.storeURL = c.startStore(store)
	for _, lacking := range lacks {
		in := &instance{dir: t.TempDir(), lacks: lacking}
		if c.database != nil {
			in.toStore = startFaultyProxy(t, c.parseStoreURL().Host)
		}
		c.instances = append(c.instances, in)
	}
	c.serveAll()
	return c
}

func (c *cluster) isDurable() bool { return c.storeURL != "memory:" }

func (c *cluster) parseStoreURL() *url.URL {
	parsed, err := url.Parse(c.storeURL)
	require.NoError(c.t, err)
	return parsed
}

func (c *cluster) startStore(name string) (url string) {
	switch name {
	case "postgres":
		postgres, err := testserver.StartPostgres()
		testserver.Check(c.t, err)
		c.t.Cleanup(postgres.Close)
		c.database = postgres
		return postgres.URL
	case "redis":
		redis, err := testserver.StartRedis("enable-debug-command local")
		testserver.Check(c.t, err)
		c.t.Cleanup(redis.Close)
		c.database = redis
		return redis.URL
	case "sqlite":
		return "sqlite:idem.db"
	default:
		return "memory:"
	}
}

func (c *cluster) config(in *instance) string {
	storeURL, environmentURL := c.parseStoreURL(), "http://"+c.toEnvironment.address
	if in.toStore != nil {
		storeURL.Host = in.toStore.address
	}
	config := strings.Join(c.settings, "\n") + fmt.Sprintf(`
		store = %q
		upstream = %q
		admin_token = %q
		log_level = "error"
		caller.single = true
		route = [{ match = "POST /resume", resumable = true }]
		provider.%[4]s = { kind = "stripe", url = "%[2]s/%[4]s", proxy_listen = "127.0.0.1:0" }
		`, storeURL, environmentURL, token, proxied)
	if !c.takesPayment {
		return config
	}
	stripeKey, squareKey := `api_key = "sk_test",`, `api_key = "token",`
	if in.lacks == noCredentials {
		stripeKey, squareKey = "", ""
	}
	config += fmt.Sprintf(`
		provider.stripe = { kind = "stripe", url = %[1]q, %[6]s webhook_secrets = [%[2]q], raw = true }
		provider.square = { kind = "square", url = %[1]q, %[5]s webhook_secrets = [%[3]q], webhook_url = "%[4]ssquare" }
		`, environmentURL, stripesim.DefaultWebhookSecret, squaresim.DefaultWebhookSecret, webhookURL, squareKey, stripeKey)
	if in.lacks == noDestination {
		return config
	}
	return config + fmt.Sprintf(`inbox = { deliver_to = "%s/events", secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3" }`, environmentURL)
}

func (c *cluster) serve(in *instance) {
	require.NoError(c.t, os.WriteFile(filepath.Join(in.dir, "idem.toml"), []byte(c.config(in)), 0o600))
	started := idemproc.Serve(c.t, in.dir, "--config", "idem.toml")
	in.process.Store(&process{started, started.ProxyURL(proxied)})
}

func (c *cluster) serveAll() {
	for _, in := range c.instances {
		c.serve(in)
	}
}

// pick returns the nth instance, counting in a circle.
func (c *cluster) pick(n int) *instance { return c.instances[n%len(c.instances)] }
