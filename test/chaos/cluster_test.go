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
	takesPayment bool
}

// instance outlives its processes.
type instance struct {
	dir string
	// process is nil while it is dead.
	process atomic.Pointer[idemproc.Process]
	// toStore is nil if the store has no server.
	toStore *faultyProxy
}

func startCluster(t *testing.T, store string, size int, settings ...string) *cluster {
	c := &cluster{t: t, environment: startEnvironment(t), takesPayment: store != "redis"}
	c.toEnvironment = startFaultyProxy(t, c.environment.address)
	storeURL := c.startStore(store)
	for range size {
		in := &instance{dir: t.TempDir()}
		linked, err := url.Parse(storeURL)
		require.NoError(t, err)
		if c.database != nil {
			in.toStore = startFaultyProxy(t, linked.Host)
			linked.Host = in.toStore.address
		}
		config := strings.Join(settings, "\n") + "\n" + c.config(linked.String(), "http://"+c.toEnvironment.address)
		require.NoError(t, os.WriteFile(filepath.Join(in.dir, "idem.toml"), []byte(config), 0o600))
		c.serve(in)
		c.instances = append(c.instances, in)
	}
	return c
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
		redis, err := testserver.StartRedis()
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

func (c *cluster) config(storeURL, environmentURL string) string {
	config := fmt.Sprintf(`store = %q
		upstream = %q
		admin_token = %q
		log_level = "error"
		caller.single = true
		route = [{ match = "POST /resume", resumable = true }]
		`, storeURL, environmentURL, token)
	if !c.takesPayment {
		return config
	}
	return config + fmt.Sprintf(`
		provider.stripe = { kind = "stripe", url = %[1]q, api_key = "sk_test", webhook_secrets = [%[2]q], raw = true }
		provider.square = { kind = "square", url = %[1]q, api_key = "token", webhook_secrets = [%[3]q], webhook_url = "%[4]ssquare" }
		inbox = { deliver_to = "%[1]s/events", secret = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3" }`,
		environmentURL, stripesim.DefaultWebhookSecret, squaresim.DefaultWebhookSecret, webhookURL)
}

func (c *cluster) serve(in *instance) {
	in.process.Store(idemproc.Serve(c.t, in.dir, "--config", "idem.toml"))
}

// pick returns the nth instance, counting in a circle.
func (c *cluster) pick(n int) *instance { return c.instances[n%len(c.instances)] }
