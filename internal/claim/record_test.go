package claim

import (
	"encoding/hex"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/store"
)

var identity = Identity{Caller: "u1", Key: "order-123"}

func sample() record {
	candidate := candidate{
		Request: &Request{Identity: identity, Subject: fingerprint.Subject{Request: httptest.NewRequest(http.MethodPost, "/pay", nil)}},
		exact:   fingerprint.Exact{0xee}, sum: fingerprint.Sum{1, 0x55},
	}
	return record{
		phase: Answered, resumable: true, firstSeen: 1_800_000_000_000, subject: appendSubject(nil, &candidate, strings.Repeat("0", 64)),
		unknownReason: "why", actions: []byte("[]"), pins: []byte("\x01a\x01h"), response: Response{Status: 201, Header: []byte("head"), Body: []byte("body")},
	}
}

// These values are in users' stores. If this test fails, those no longer open.
func TestStoredFormat(t *testing.T) {
	key, _ := identity.locate()
	assert.Equal(t, "req:a508cf1a661185b6263a5c07e88cbeecd8d0c8e0", key.String())

	stored, err := hex.DecodeString("010201" + "80a0f1c2b134" + "c901" + "8a01" +
		"ee" + strings.Repeat("00", 15) + "0155" + strings.Repeat("00", 31) + strings.Repeat("30", 64) +
		"00" + "027531" + "00" + "096f726465722d313233" + "04504f5354" + "042f706179" +
		"03776879" + "025b5d" + "0401610168" + "0468656164" + "626f6479")
	require.NoError(t, err)
	want := sample()
	assert.Equal(t, stored, want.encode())

	var got record
	require.NoError(t, got.decode(&store.Record{Version: 1, Body: stored}))
	assert.Equal(t, want, got)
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
		_, _ = Summarise(&stored, false)
		require.NoError(t, second.decode(&store.Record{Version: 1, Body: first.encode()}))
		require.Equal(t, first, second)
	})
}
