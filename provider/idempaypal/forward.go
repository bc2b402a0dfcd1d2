package idempaypal

import (
	"errors"
	"net/http"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder].
func (*Receiver) KeptHeaders() []string {
	return []string{
		"Paypal-Transmission-Id", "Paypal-Transmission-Time", "Paypal-Transmission-Sig", "Paypal-Auth-Algo", "Paypal-Auth-Version", "Paypal-Cert-Url",
	}
}

// Sign implements [provider.Forwarder]. Only PayPal can sign, and its signature has no time limit.
func (*Receiver) Sign(header http.Header, _ []byte) error {
	if header.Get("Paypal-Transmission-Sig") == "" {
		return errors.New("it was stored without PayPal's signature")
	}
	return nil
}
