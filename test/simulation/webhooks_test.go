package simulation

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/provider/adaptertest"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// webhook is a provider's event on its way to the inbox.
type webhook struct {
	sim.Event
	name         string
	dropped      bool
	acknowledged atomic.Bool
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
		r := w.roll(hook.name)
		delays := []time.Duration{time.Duration(i) * time.Millisecond}
		if w.strikes(r, w.webhookFaults) {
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
				hook.dropped, delays = a.kind != "adyen", nil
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
		if !hook.dropped && !hook.acknowledged.Load() {
			time.AfterFunc(time.Second+a.w.roll(hook.name).latency(), func() { a.deliver(hook) })
		}
	}
}

func (a *account) deliver(hook *webhook) {
	in, response := a.w.anyInstance(a.w.roll(hook.name)), httptest.NewRecorder()
	request := must(hook.Request(context.Background(), adaptertest.WebhookURL))
	if !in.runs() {
		return
	}
	in.inbox.Handler(a.name).ServeHTTP(response, request)
	if in.runs() {
		a.w.log(hook.name, "got", response.Code)
		hook.acknowledged.CompareAndSwap(false, response.Code == http.StatusOK)
	}
}

func (a *account) webhookLog() (log []checker.Webhook) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for i, e := range a.State().Events() {
		log = append(log, checker.Webhook{Type: e.Type, Acknowledged: i < len(a.webhooks) && a.webhooks[i].acknowledged.Load()})
	}
	return log
}
