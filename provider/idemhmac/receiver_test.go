package idemhmac_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemhmac"
)

func newReceiver(t testing.TB, signature idemhmac.Signature, secret string) *idemhmac.Receiver {
	signature.Header = "X-Signature"
	r, err := idemhmac.NewReceiver(idemhmac.Config{
		WebhookSecrets: []string{"retired", secret}, Signature: signature,
		EventID: idemhmac.Source{Field: "data.id"}, EventType: idemhmac.Source{Header: "x-event"},
	})
	require.NoError(t, err)
	return r
}

// OpenSSL made these signatures.
func TestOnlyTheRightSignaturePasses(t *testing.T) {
	for _, c := range []struct {
		scheme                  idemhmac.Signature
		secret, body, signature string
	}{
		{idemhmac.Signature{Prefix: "sha256="}, "It's a Secret to Everybody", "Hello, World!", "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"},
		{idemhmac.Signature{Hash: "SHA1"}, "key", `{"id":1}`, "e5ff1b35e0dd86c146ecbb436213a1ded9d19426"},
		{idemhmac.Signature{Hash: "sha512", Encoding: "base64"}, "key", `{"id":1}`, "hEATl1PSgmvYgWpCXmjf43ypaQ3tvNTf7CHb1a2uIO7sW+oKa60ASx+squ3ht2QaGy10CyvdLJj6MdQOx4OCVw=="},
	} {
		verify := func(secret, body, signature string) error {
			_, err := newReceiver(t, c.scheme, secret).Verify(t.Context(), http.Header{"X-Signature": {signature}}, []byte(body))
			return err
		}
		require.NoError(t, verify(c.secret, c.body, c.signature))
		assert.ErrorIs(t, verify("another", c.body, c.signature), provider.ErrSignature)
		assert.ErrorIs(t, verify(c.secret, c.body+" ", c.signature), provider.ErrSignature)
		for _, wrong := range []string{"", c.scheme.Prefix, c.signature[:len(c.signature)-4], c.signature[7:], c.signature + "00"} {
			assert.ErrorIs(t, verify(c.secret, c.body, wrong), provider.ErrSignature, wrong)
		}
	}
}

func verified(t testing.TB, eventType, body string) provider.Notice {
	mac := hmac.New(sha256.New, []byte("key"))
	mac.Write([]byte(body))
	header := http.Header{"X-Signature": {hex.EncodeToString(mac.Sum(nil))}, "X-Event": {eventType}}
	notices, err := newReceiver(t, idemhmac.Signature{}, "key").Verify(t.Context(), header, []byte(body))
	require.NoError(t, err)
	require.Len(t, notices, 1)
	return notices[0]
}

func TestAnEventIsKnownByItsIDOrElseByItsContents(t *testing.T) {
	first := verified(t, "push", `{"data":{"id":"a","n":1}}`)
	assert.Equal(t, "a push", first.Identity+" "+first.Type)
	assert.Equal(t, first.Stable, verified(t, "push", `{"data": {"n": 1, "id": "a"}}`).Stable)
	assert.NotEqual(t, first.Stable, verified(t, "push", `{"data":{"id":"a","n":2}}`).Stable)
	assert.NotEqual(t, first.Stable, verified(t, "delete", `{"data":{"id":"a","n":1}}`).Stable)
	assert.Equal(t, "9007199254740993", verified(t, "", `{"data":{"id":9007199254740993}}`).Identity)

	identities := map[string]bool{}
	nameless := []string{`{"data":{"id":null}}`, `{"data":{"id":null,"n":1}}`, `{"data":{"id":{}}}`, `{"data":[]}`, "a=\xff", "a=\xfe"}
	for _, body := range nameless {
		notice := verified(t, "", body)
		assert.Equal(t, "unknown", notice.Type)
		identities[notice.Identity] = true
	}
	assert.Len(t, identities, len(nameless))
}

func FuzzVerify(f *testing.F) {
	f.Add(`{"data":{"id":"a","id":2}}`)
	f.Add(`{"data":`)
	f.Fuzz(func(t *testing.T, body string) {
		if body == "" {
			t.Skip("an empty body is refused")
		}
		notice := verified(t, "push", body)
		assert.NotEmpty(t, notice.Identity)
		assert.True(t, jsontext.Value(notice.Data).IsValid(jsontext.AllowDuplicateNames(true)))
	})
}
