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
		hook := &webhook{Event: e, name: "webhook " + a.name + " " + strconv.Itoa(len(a.webhooks)) + " " + e.Type}
		a.webhooks = append(a.webhooks, hook)
		r := w.rng(hook.name)
		delays := []time.Duration{time.Duration(i) * time.Millisecond}
		if w.strikes(r, w.plan.webhook) {
			late := pick(r, time.Second, 50*time.Second)
			switch r.IntN(3) {
			case 0:
				w.fault("webhook repeated", hook.name)
				delays = append(delays, pick(r, 0, late))
			case 1:
				w.fault("webhook late", hook.name)
				delays[0] = late
			default:
				w.fault("webhook dropped", hook.name)
				// Adyen has no lookups, so nothing can settle unless it comes in the end.
				hook.dropped = a.kind != "adyen"
				delays = nil
			}
		}
		for _, delay := range delays {
			time.AfterFunc(delay+r.latency(), func() { a.deliver(hook) })
		}
	}
}

func (a *account) resendWebhooks() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, hook := range a.webhooks {
		if !hook.dropped && len(hook.acknowledged) == 0 {
			time.AfterFunc(time.Second+a.w.rng(hook.name).latency(), func() { a.deliver(hook) })
		}
	}
}

func (a *account) deliver(hook *webhook) {
	in := a.w.anyInstance(a.w.rng(hook.name), func(in *instance) bool { return in.webhooks[a.name] != nil })
	request := must(hook.Request(background, adaptertest.WebhookURL))
	if !in.runs() {
		return
	}
	began := time.Now()
	response := httptest.NewRecorder()
	in.webhooks[a.name].ServeHTTP(response, request)
	if !in.runs() {
		return
	}
	a.w.log(hook.name, "gets", response.Code, "from", in.name)
	if response.Code == http.StatusOK {
		a.mu.Lock()
		defer a.mu.Unlock()
		hook.acknowledged = append(hook.acknowledged, since(began))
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
