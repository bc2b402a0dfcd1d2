package idemflutterwave

import (
	"net/http"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder]. Flutterwave's only proof is the secret itself.
func (*Receiver) KeptHeaders() []string { return nil }

// Sign implements [provider.Forwarder]. It adds the first of the secrets.
func (r *Receiver) Sign(header http.Header, _ []byte) error {
	header.Set("Verif-Hash", r.firstSecret)
	return nil
}
