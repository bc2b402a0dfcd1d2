package admin_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/idemtest/sim/stripesim"
	"github.com/idem/idem/inbox"
	"github.com/idem/idem/payment"
)

func TestListsAreNewestFirstAndFiltered(t *testing.T) {
	withFixture(t, func(f *fixture) {
		began := time.Now()
		for _, step := range []func(){
			func() { f.request("ada", "/pay", "a", answering(http.StatusCreated)) },
			func() { f.pay("1", stripesim.Pays) },
			func() { f.request("bob", "/files/*", "b", answering(http.StatusBadGateway)) },
			func() { f.pay("2", stripesim.Declines) },
			func() { f.request("ada", "/files/7", "c", answering(http.StatusCreated)) },
			func() { f.postInvoiceEvent("evt_1", "paid") },
		} {
			step()
			f.work(time.Hour)
		}
		const a, b, c = "POST /pay a", "POST /files/* b", "POST /files/7 c"
		const paid, declined, invoice = "order 1, attempt 1", "order 2, attempt 1", "stripe.invoice.paid evt_1"

		for filter, want := range map[admin.Filter][]string{
			{Kind: admin.Request}:                   {c, b, a},
			{Kind: admin.Payment}:                   {declined, paid},
			{Status: "failed"}:                      {declined},
			{Status: "unknown"}:                     {b},
			{Reason: admin.Unknown}:                 {b},
			{Attention: true}:                       {b},
			{Caller: "ada"}:                         {c, a},
			{Route: "POST /pay"}:                    {a},
			{Route: "POST /files/*"}:                {c, b},
			{Route: `POST /files/\*`}:               {b},
			{Type: "payment.*"}:                     {"payment.failed", "payment.succeeded"},
			{Type: "stripe.*.paid"}:                 {invoice},
			{Kind: admin.Payment, Merchant: "shop"}: {declined, paid},
			{Kind: admin.Event, Provider: "stripe"}: {invoice, "payment.failed", "payment.succeeded"},
			{Merchant: "shop", Caller: "ada"}:       nil,
			{Merchant: "another"}:                   nil,
			{Since: began.Add(4 * time.Hour)}:       {invoice, c},
			{Until: began.Add(time.Hour)}:           {a},
		} {
			var listed []string
			for _, item := range f.list(filter) {
				listed = append(listed, item.What)
			}
			assert.Equal(t, want, listed, "%+v", filter)
			count, err := f.Count(f.ctx, filter)
			require.NoError(t, err)
			assert.EqualValues(t, len(want), count, "%+v", filter)
		}

		all := f.list(admin.Filter{})
		assert.Len(t, all, 8)
		assert.True(t, slices.IsSortedFunc(all, func(a, b admin.Item) int { return b.Since.Compare(a.Since) }))
	})
}

func TestWrongFilterIsRefused(t *testing.T) {
	for query, cause := range map[string]string{
		"kind=pay": "the kind is", "reason=lost": "the reason is", "status=faild": "the status is", "kind=request&status=failed": "the status is",
		"since=yesterday": "since must be", "until=-1h": "until must be", "since=99999d": "since must be", "since=1h&until=2h": "until is before",
		"attention=maybe": "true or false", "merchant=%00": "without NUL", "route=" + strings.Repeat("a", 2000): "at most",
	} {
		values, err := url.ParseQuery(query)
		require.NoError(t, err)
		_, err = admin.ParseFilter(values, time.Now())
		assert.ErrorIs(t, err, admin.ErrRefused, query)
		assert.ErrorContains(t, err, cause, query)
	}
	_, err := admin.New().List(t.Context(), admin.Filter{}, "nonsense", 0)
	assert.ErrorIs(t, err, admin.ErrRefused)
}

func TestFilterSurvivesItsQuery(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[^\x00]{0,9}`)
		filter := admin.Filter{
			Kind: rapid.SampledFrom(admin.Kinds()).Draw(t, "kind"), Attention: rapid.Bool().Draw(t, "attention"),
			Route: text.Draw(t, "route"), Caller: text.Draw(t, "caller"), Since: time.UnixMicro(rapid.Int64Range(1, 1<<52).Draw(t, "since")).UTC(),
		}
		parsed, err := admin.ParseFilter(admin.FilterQuery(filter), time.Now())
		require.NoError(t, err)
		require.Equal(t, filter, parsed)
	})
}

func FuzzParseTime(f *testing.F) {
	for _, seed := range []string{"24h", "7d", "2026-05-01", "2026-05-01T14:00:00+02:00", "2026-05-01 14:00", "d"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := admin.ParseTime(text, time.Now())
		if err == nil && text != "" {
			assert.True(t, parsed.Year() >= 1970 && parsed.Year() < 2200, parsed)
		}
	})
}

func TestNilSourcesHaveNoRecords(t *testing.T) {
	assert.Empty(t, admin.New(nil, (*idem.Guard)(nil), (*payment.Service)(nil), (*inbox.Inbox)(nil)).Kinds())
}
