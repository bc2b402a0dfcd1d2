package acme

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"

	"github.com/idem/idem/provider"
)

// Receiver reads Acme Pay's webhooks, which carry only the ID of an object that has changed.
type Receiver struct {
	adapter *Adapter
	secret  []byte
}

// NewReceiver returns a receiver that looks objects up through the account's adapter.
func NewReceiver(adapter *Adapter, secret string) (*Receiver, error) {
	if err := provider.CheckSecret("webhook_secret", secret); err != nil {
		return nil, err
	}
	return &Receiver{adapter: adapter, secret: []byte(secret)}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return "acme" }

// Verify implements [provider.Receiver].
func (r *Receiver) Verify(_ context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	mac := hmac.New(sha256.New, r.secret)
	mac.Write(body)
	signature, err := hex.DecodeString(header.Get("Acme-Signature"))
	if err != nil || !hmac.Equal(signature, mac.Sum(nil)) {
		return nil, provider.ErrSignature
	}
	identity := provider.Digest(string(body))
	return []provider.Notice{{Identity: identity, Stable: identity, Occurrence: rand.Text(), Type: "changed", Data: provider.AsJSON(body)}}, nil
}

// Read implements [provider.Receiver].
func (r *Receiver) Read(ctx context.Context, notice provider.Notice) (provider.Reading, error) {
	var named object
	provider.ReadLeniently(notice.Data, &named)
	news, err := r.adapter.find(ctx, named.ID)
	if err != nil || len(news) == 0 {
		return provider.Reading{}, cmp.Or(err, provider.ErrUnconfirmed)
	}
	state := string(news[0].State)
	reading := provider.Reading{Resource: named.ID, State: state, Change: state, Rank: 2, About: &news[0], News: news}
	if news[0].State == provider.StatePending {
		reading.Rank = 1
	}
	return reading, nil
}
