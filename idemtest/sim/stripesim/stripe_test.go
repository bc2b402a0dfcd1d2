package stripesim_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/idemtest/sim/stripesim"
)

const (
	unpaid = "amount=2500&currency=usd"
	visa   = unpaid + "&confirm=true&payment_method=pm_card_visa"
)

type client struct {
	*stripesim.Stripe
	t      *testing.T
	http   *http.Client
	url    string
	header http.Header
}

func newClient(t *testing.T) *client {
	stripe := stripesim.New()
	return &client{stripe, t, &http.Client{Transport: sim.Transport(stripe)}, "http://127.0.0.1", http.Header{"Authorization": {"Bearer sk_test_any"}}}
}

type object struct {
	ID, Status     string
	AmountReceived int64 `json:"amount_received"`
	Metadata       map[string]string
}

type answer struct {
	object
	Error struct {
		Type, Code, Param string
		DeclineCode       string `json:"decline_code"`
		Intent            object `json:"payment_intent"`
	}
	status   int
	replayed bool
	body     string
}

func (c *client) try(ctx context.Context, method, path, key, params string) (answer, error) {
	r, err := http.NewRequestWithContext(ctx, method, c.url+path, strings.NewReader(params))
	if err != nil {
		return answer{}, err
	}
	r.Header = c.header.Clone()
	r.Header.Set("Idempotency-Key", key)
	response, err := c.http.Do(r)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{}, err
	}
	a := answer{status: response.StatusCode, replayed: response.Header.Get("Idempotent-Replayed") == "true", body: string(body)}
	return a, json.Unmarshal(body, &a)
}

func (c *client) tryCharge(ctx context.Context) (answer, error) {
	return c.try(ctx, http.MethodPost, "/v1/payment_intents", "k", visa)
}

func (c *client) do(method, path, key, params string) answer {
	c.t.Helper()
	a, err := c.try(c.t.Context(), method, path, key, params)
	require.NoError(c.t, err)
	return a
}

func (c *client) create(key, params string) answer {
	c.t.Helper()
	return c.do(http.MethodPost, "/v1/payment_intents", key, params)
}

func (c *client) read(id string) answer {
	c.t.Helper()
	return c.do(http.MethodGet, "/v1/payment_intents/"+id, "", "")
}

func TestAChargeIsRecordedAndCanBeRead(t *testing.T) {
	c := newClient(t)
	made := c.create("k", visa+"&metadata[order]=42")
	assert.Equal(t, object{"pi_1", "succeeded", 2500, map[string]string{"order": "42"}}, made.object)
	assert.Equal(t, made.body, c.read(made.ID).body)
	assert.Equal(t, "resource_missing", c.read("pi_2").Error.Code)

	charges := c.Ledger.Charges()
	require.Len(t, charges, 1)
	assert.Equal(t, sim.Movement{Time: charges[0].Time, Kind: sim.Charge, ID: "ch_1", Payment: "pi_1", Amount: 2500, Currency: "USD", Key: "k"}, charges[0])
	assert.NotContains(t, fmt.Sprint(c.Calls()), "sk_test_any")
}

func TestOnlyACapturedPaymentMovesMoney(t *testing.T) {
	c := newClient(t)
	assert.Equal(t, "requires_payment_method", c.create("", unpaid).Status)
	assert.Equal(t, "requires_confirmation", c.create("", unpaid+"&payment_method=pm_card_visa").Status)
	assert.Equal(t, "requires_capture", c.create("", visa+"&capture_method=manual").Status)
	assert.Empty(t, c.Ledger.Movements())
}

func TestADeclineIsSaved(t *testing.T) {
	c := newClient(t)
	params := unpaid + "&confirm=true&payment_method=pm_card_visa_chargeDeclinedInsufficientFunds"
	first, again := c.create("k", params), c.create("k", params)
	assert.Equal(t, http.StatusPaymentRequired, first.status)
	assert.Equal(t, []string{"card_error", "card_declined", "insufficient_funds"}, []string{first.Error.Type, first.Error.Code, first.Error.DeclineCode})
	assert.Equal(t, "requires_payment_method", c.read(first.Error.Intent.ID).Status)
	assert.True(t, again.replayed)
	assert.Equal(t, first.body, again.body)
	assert.Empty(t, c.Ledger.Movements())
}

func TestAKeyReplaysForADay(t *testing.T) {
	c := newClient(t)
	first := c.create("k", visa)
	assert.False(t, first.replayed)

	c.Clock.Advance(23 * time.Hour)
	c.header.Set("Authorization", "Bearer sk_test_rotated")
	again := c.create("k", "payment_method=pm_card_visa&confirm=true&"+unpaid)
	assert.True(t, again.replayed, "the order of parameters does not count")
	assert.Equal(t, first.body, again.body)

	c.Clock.Advance(time.Hour)
	assert.False(t, c.create("k", visa).replayed)
	assert.Len(t, c.Ledger.Charges(), 2)
}

func TestOtherKeysAndAccountsChargeAgain(t *testing.T) {
	c := newClient(t)
	for _, key := range []string{"a", "b", "", ""} {
		c.create(key, visa)
	}
	c.header.Set("Stripe-Account", "acct_2")
	c.create("a", visa)
	assert.Len(t, c.Ledger.Charges(), 5)
	assert.Equal(t, http.StatusNotFound, c.read("pi_1").status)
}

func TestAChangedRequestIsAMismatch(t *testing.T) {
	c := newClient(t)
	c.create("k", visa)
	for _, changed := range []answer{c.create("k", visa+"&description=x"), c.do(http.MethodPost, "/v1/refunds", "k", visa)} {
		assert.Equal(t, http.StatusBadRequest, changed.status)
		assert.Equal(t, "idempotency_error", changed.Error.Type)
	}
	assert.True(t, c.create("k", visa).replayed)
	assert.Len(t, c.Ledger.Charges(), 1)
}

func TestAKeyHasAtMost255Characters(t *testing.T) {
	c := newClient(t)
	long := strings.Repeat("k", 256)
	assert.Equal(t, http.StatusBadRequest, c.create(long, visa).status)
	assert.Equal(t, long, c.Calls()[0].Key)
	assert.Equal(t, http.StatusOK, c.create(long[1:], visa).status)
	assert.Len(t, c.Ledger.Charges(), 1)
}

func TestARefusedRequestLeavesItsKeyFree(t *testing.T) {
	c := newClient(t)
	for params, blamed := range map[string]string{
		"currency=usd":                                    "amount",
		"amount=25.00&currency=usd":                       "amount",
		"amount=-1&currency=usd":                          "amount",
		"amount=100000000&currency=usd":                   "amount",
		"amount=2500&currency=dollars":                    "currency",
		unpaid + "&confirm=true":                          "payment_method",
		unpaid + "&payment_method=pm_nope":                "payment_method",
		visa + "&capture_method=later":                    "capture_method",
		visa + "&metadata[a]=" + strings.Repeat("v", 501): "metadata[a]",
		visa + "&bad=%zz":                                 "",
	} {
		refused := c.create("k", params)
		assert.Equal(t, http.StatusBadRequest, refused.status, params)
		assert.Equal(t, "invalid_request_error", refused.Error.Type, params)
		assert.Equal(t, blamed, refused.Error.Param, params)
	}
	c.header.Del("Authorization")
	assert.Equal(t, http.StatusUnauthorized, c.create("k", visa).status)
	assert.Empty(t, c.Ledger.Movements())

	c.header.Set("Authorization", "Basic c2tfdGVzdDo=") // as curl -u sk_test: sends it
	assert.Equal(t, "succeeded", c.create("k", visa).Status)
}

func TestConcurrentCallsWithOneKeyChargeOnce(t *testing.T) {
	c := newClient(t)
	var calls sync.WaitGroup
	for range 50 {
		calls.Go(func() {
			a, err := c.tryCharge(t.Context())
			assert.NoError(t, err)
			assert.True(t, a.ID == "pi_1" || a.Error.Code == "idempotency_key_in_use", a.body)
		})
	}
	calls.Wait()
	assert.Len(t, c.Ledger.Charges(), 1)
	assert.Len(t, c.Calls(), 50)
}

func TestAReplyIsLostOverARealSocket(t *testing.T) {
	c := newClient(t)
	server := httptest.NewServer(c.Stripe)
	defer server.Close()
	c.http = server.Client()
	c.url = server.URL

	require.NoError(t, c.Script(sim.Fault{Kind: sim.LoseReply}))
	_, err := c.tryCharge(t.Context())
	require.ErrorIs(t, err, io.EOF)
	assert.True(t, c.create("k", visa).replayed)
	assert.Len(t, c.Ledger.Charges(), 1)
}
