package idemsquare

import (
	"net/http"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder].
func (*Receiver) KeptHeaders() []string {
	return []string{signatureHeader, "X-Square-Signature", "Square-Environment"}
}

// Sign implements [provider.Forwarder]. Square's signature has no time limit, so only a webhook that
// was stored without it is signed, with the first of the secrets.
func (r *Receiver) Sign(header http.Header, body []byte) error {
	if header.Get(signatureHeader) == "" {
		header.Set(signatureHeader, string(r.signatureOf(r.secrets[0], body)))
	}
	return nil
}
