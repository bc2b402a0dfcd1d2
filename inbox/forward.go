package inbox

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/idem/idem/event"
	"github.com/idem/idem/internal/queue"
	"github.com/idem/idem/provider"
)

// missingAccountPause is how often a delivery looks for the account that must sign it.
const missingAccountPause = 10 * time.Second

// original is what is kept of a webhook's request, beside its event's data, so that it can be forwarded.
type original struct {
	Header map[string]string `json:"header,omitempty"`
	// Body is set only if it is not JSON, since the event's data is then a JSON string.
	Body []byte `json:"body,omitempty"`
}

func originalOf(receiver provider.Receiver, header http.Header, body []byte, notice *provider.Notice) original {
	var o original
	forwarder, ok := receiver.(provider.Forwarder)
	if !ok {
		return o
	}
	keep := func(name string) {
		if value := header.Get(name); value != "" {
			if o.Header == nil {
				o.Header = map[string]string{}
			}
			o.Header[name] = value
		}
	}
	for _, name := range forwarder.KeptHeaders() {
		keep(name)
	}
	if bytes.HasPrefix(notice.Data, []byte(`"`)) && !bytes.Equal(notice.Data, body) {
		o.Body = body
		keep("Content-Type")
	}
	return o
}

// webhookFor returns an event as its provider would send it now.
func (in *Inbox) webhookFor(ctx context.Context, to *event.Destination, e *event.Event, from original) (*event.Webhook, error) {
	if e.Account != to.From {
		return nil, fmt.Errorf("%w: its destination now takes only the webhooks of %q", queue.ErrForOperator, to.From)
	}
	account, err := in.findAccount(ctx, e.Account)
	if err != nil {
		return nil, err
	}
	if account == nil || !strings.HasPrefix(e.Type, account.Receiver.Kind()+".") {
		return nil, queue.Postpone(missingAccountPause)
	}
	forwarder, ok := account.Receiver.(provider.Forwarder)
	if !ok {
		return nil, fmt.Errorf("%w: the receiver of %q is not a provider.Forwarder", queue.ErrForOperator, e.Account)
	}

	webhook := &event.Webhook{Header: http.Header{"Content-Type": {"application/json"}, "Webhook-Id": {e.ID}}, Body: e.Data}
	if from.Body != nil {
		webhook.Body = from.Body
	}
	for name, value := range from.Header {
		webhook.Header.Set(name, value)
	}
	if err := forwarder.Sign(webhook.Header, webhook.Body); err != nil {
		return nil, fmt.Errorf("%w: %w", queue.ErrForOperator, err)
	}
	return webhook, nil
}
