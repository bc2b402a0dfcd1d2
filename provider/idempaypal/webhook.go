package idempaypal

import (
	"cmp"
	"context"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"

	"golang.org/x/time/rate"

	"github.com/idem/idem/provider"
)

// Receiver verifies PayPal's webhooks, and confirms them by lookup.
type Receiver struct {
	webhookIDs   []string
	certificates *certificates
	adapter      *Adapter
}

var _ provider.Receiver = (*Receiver)(nil)

// NewReceiver returns the app's receiver. A wrong setting is a [*provider.InputError].
func NewReceiver(config Config) (*Receiver, error) {
	adapter, err := New(config)
	if err = cmp.Or(err, provider.CheckSecret("webhook_ids", config.WebhookIDs...)); err != nil {
		return nil, err
	}
	return &Receiver{webhookIDs: slices.Clone(config.WebhookIDs), adapter: adapter, certificates: &certificates{
		origins: originsFor(adapter.url), roots: config.CertRoots, base: cmp.Or(config.Base, provider.DefaultBase),
		limit: rate.NewLimiter(fetchesPerSecond, fetchBurst), cache: map[string]*signer{},
	}}, nil
}

// Kind implements [provider.Receiver].
func (*Receiver) Kind() string { return providerKind }

// Verify implements [provider.Receiver]. PayPal sets no limit to a signature's age.
func (r *Receiver) Verify(ctx context.Context, header http.Header, body []byte) ([]provider.Notice, error) {
	transmission, sent := header.Get("Paypal-Transmission-Id"), header.Get("Paypal-Transmission-Time")
	signature, err := base64.StdEncoding.DecodeString(header.Get("Paypal-Transmission-Sig"))
	if err != nil || len(signature) == 0 || len(body) == 0 || transmission == "" || sent == "" || header.Get("Paypal-Auth-Algo") != "SHA256withRSA" {
		return nil, provider.ErrSignature
	}
	signer, err := r.certificates.signerAt(ctx, header.Get("Paypal-Cert-Url"))
	if err != nil {
		return nil, err
	}
	checksum := crc32.ChecksumIEEE(body)
	if !slices.ContainsFunc(r.webhookIDs, func(id string) bool {
		digest := sha256.Sum256(fmt.Appendf(nil, "%s|%s|%s|%d", transmission, sent, id, checksum))
		return rsa.VerifyPKCS1v15(signer.key, crypto.SHA256, digest[:], signature) == nil
	}) {
		return nil, provider.ErrSignature
	}

	e := readEvent(body)
	o := &e.Resource
	if e.ID == "" {
		e.ID = provider.Digest(string(body))
	}
	stable := provider.Digest(e.Type, o.ID, o.Status, o.Amount.Value, o.Amount.Currency)
	return []provider.Notice{{Identity: e.ID, Stable: stable, Type: cmp.Or(e.Type, "unknown"), Data: provider.AsJSON(body), Mode: signer.mode}}, nil
}
