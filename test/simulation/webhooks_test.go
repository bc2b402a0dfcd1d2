package simulation

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// webhook is a provider's event on its way to the inbox.
type webhook struct {
	sim.Event
	name    string
	dropped bool
	// acknowledged is guarded by account.mu.
	acknowledged []checker.Span
}

// sendWebhooks sends the events that are new.
func (a *account) sendWebhooks() {
	if !a.sendsWebhooks {
		return
	}
	w := a.w
	a.mu.Lock()
	defer a.mu.Unlock()
	for i, e := range a.State().Events()[len(a.webhooks):] {
		wh := &webhook{Event: e, name: "webhook " + a.name + " " + strconv.Itoa(len(a.webhooks)) + " " + e.Type}
		a.webhooks = append(a.webhooks, wh)
		r := w.rng(wh.name)
		delays := []time.Duration{time.Duration(i) * time.Millisecond}
		if w.strikes(r, w.plan.webhook) {
			late := pick(r, time.Second, 50*time.Second)
			switch r.IntN(3) {
			case 0:
				w.fault("webhook repeated", wh.name)
				delays = append(delays, pick(r, 0, late))
			case 1:
				w.fault("webhook late", wh.name)
				delays[0] = late
			default:
				w.fault("webhook dropped", wh.name)
				// Adyen has no lookups, so nothing can settle unless it comes in the end.
				wh.dropped = a.kind != "adyen"
				delays = nil
			}
		}
		for _, delay := range delays {
			time.AfterFunc(delay+r.latency(), func() { a.deliver(wh) })
		}
	}
}

func (a *account) resendWebhooks() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, wh := range a.webhooks {
		if !wh.dropped && len(wh.acknowledged) == 0 {
			time.AfterFunc(time.Second+a.w.rng(wh.name).latency(), func() { a.deliver(wh) })
		}
	}
}

func (a *account) deliver(wh *webhook) {
	in := a.w.anyInstance(a.w.rng(wh.name), func(in *instance) bool { return in.webhooks[a.name] != nil })
	request := must(wh.Request(background, adaptertest.WebhookURL))
	if !in.runs() {
		return
	}
	began := time.Now()
	response := httptest.NewRecorder()
	in.webhooks[a.name].ServeHTTP(response, request)
	if !in.runs() {
		return
	}
	a.w.log(wh.name, "gets", response.Code, "from", in.name)
	if response.Code == http.StatusOK {
		a.mu.Lock()
		defer a.mu.Unlock()
		wh.acknowledged = append(wh.acknowledged, since(began))
	}
}

func (a *account) webhookLog() (log []checker.Webhook) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i, e := range a.State().Events() {
		entry := checker.Webhook{Type: e.Type, Payment: e.Payment}
		if i < len(a.webhooks) {
			entry.Acknowledged = a.webhooks[i].acknowledged
		}
		log = append(log, entry)
	}
	return log
}
