package idemstripe

import (
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder]. A signature is good for five minutes, so none is kept.
func (*Receiver) KeptHeaders() []string { return nil }

// Sign implements [provider.Forwarder]. It signs with each secret, as Stripe does while one is rotated.
func (r *Receiver) Sign(header http.Header, body []byte) error {
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	parts := []string{"t=" + timestamp}
	for _, secret := range r.secrets {
		parts = append(parts, "v1="+hex.EncodeToString(signatureOf(secret, timestamp, body)))
	}
	header.Set("Stripe-Signature", strings.Join(parts, ","))
	return nil
}
