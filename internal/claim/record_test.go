package claim

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/store"
)

var identity = Identity{Caller: "u1", Key: "order-123"}

func sample() record {
	rules, _ := fingerprint.Compile(fingerprint.Fields{Headers: []string{"A"}}) // A is a header name.
	asked := candidate{
		Request: &Request{
			Identity: identity,
			Policy:   &Policy{RerunWithin: time.Hour, ShareOriginWithin: time.Minute},
			Subject:  fingerprint.Subject{Rules: &rules, Request: httptest.NewRequest(http.MethodPost, "/pay", nil)},
		},
		exact: fingerprint.Exact{0xee}, sum: fingerprint.Sum{1, 0x55},
	}
	d := asked.details()
	d.route, d.requestID = "R", "I"
	return record{
		phase: Answered, resumable: true, firstSeen: 1_800_000_000_000, created: 1_800_000_000_000_000,
		subject: appendSubject(nil, &asked, strings.Repeat("0", 64), &d), unknownReason: "why", actions: []byte("[]"), effects: []byte("\x01a\x01h"),
		consumer: Consumer{Name: "N", Position: "P", Process: 7},
		response: Response{Status: 201, RPCStatus: 503, Header: []byte("head"), Body: []byte("body")},
	}
}

// These values are in users' stores. If this test fails, those no longer open.
func TestStoredFormats(t *testing.T) {
	key, _ := identity.locate()
	assert.Equal(t, "req:a508cf1a661185b6263a5c07e88cbeecd8d0c8e0", key.String())

	decode := func(text string) (stored []byte, r record) {
		stored, err := hex.DecodeString(text)
		require.NoError(t, err)
		require.NoError(t, r.decode(&store.Record{Version: 1, Body: stored}))
		return stored, r
	}
	const start, middle, body = "0201" + "80a0f1c2b134" + "c901", "03776879" + "025b5d" + "0401610168" + "0468656164", "626f6479"
	firstSubject := "ee" + strings.Repeat("00", 15) + "0155" + strings.Repeat("00", 31) + strings.Repeat("30", 64) +
		"00" + "027531" + "00" + "096f726465722d313233" + "04504f5354" + "042f706179"

	want := sample()
	stored, got := decode("02" + start + "9201" + firstSubject + "0152" + "0149" + "010141" + "3c" + middle + "f703" + "07" + "014e" + "0150" + body)
	assert.Equal(t, stored, want.encode())
	assert.Equal(t, want, got)

	_, got = decode("01" + start + "8a01" + firstSubject + middle + body)
	want.subject = want.subject[:len(firstSubject)/2]
	want.consumer = Consumer{}
	want.response.RPCStatus = 0
	assert.Equal(t, want, got)
	assert.Equal(t, store.Labels{Status: "unknown", State: "unknown", Route: "POST /pay", Caller: "u1"}, got.index(key).labels(&got))
}

func FuzzDecode(f *testing.F) {
	seed := sample()
	f.Add(seed.encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		stored := store.Record{Version: 1, Body: data}
		var first, second record
		if err := first.decode(&stored); err != nil {
			require.ErrorIs(t, err, store.ErrUnreadable)
			return
		}
		_, _ = summarise(&stored, false)
		require.NoError(t, second.decode(&store.Record{Version: 1, Body: first.encode()}))
		require.Equal(t, first, second)
	})
}
