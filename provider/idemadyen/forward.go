package idemadyen

import (
	"net/http"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder].
func (*Receiver) KeptHeaders() []string { return nil }

// Sign implements [provider.Forwarder]. Each item carries its own signature, which has no time limit.
func (*Receiver) Sign(http.Header, []byte) error { return nil }
