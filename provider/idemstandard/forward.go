package idemstandard

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/idem/idem/provider"
)

var _ provider.Forwarder = (*Receiver)(nil)

// KeptHeaders implements [provider.Forwarder].
func (*Receiver) KeptHeaders() []string { return []string{"Svix-Id"} }

// Sign implements [provider.Forwarder]. It signs with each secret, under the standard names, and
// also under Svix's if the webhook came with those.
func (r *Receiver) Sign(header http.Header, body []byte) error {
	now := time.Now()
	for _, prefix := range []string{"Webhook-", "Svix-"} {
		id := header.Get(prefix + "Id")
		if id == "" {
			continue
		}
		var signatures []string
		for _, signer := range r.verifiers {
			signature, err := signer.Sign(id, now, body)
			if err != nil {
				return err
			}
			signatures = append(signatures, signature)
		}
		header.Set(prefix+"Timestamp", strconv.FormatInt(now.Unix(), 10))
		header.Set(prefix+"Signature", strings.Join(signatures, " "))
	}
	return nil
}
