package check

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"
)

// homeGrown is a payments API with an idempotency table of its own. Each flag breaks it in one way.
type homeGrown struct {
	noIdempotency, noCallerScope, noFingerprint, checkThenInsert bool
	randomKey, forwardedKey, noProviderKey                       bool
	// stuckOnHangUp never ends the claim of a client that has gone.
	stuckOnHangUp bool
	// conflictOnRepeat refuses a repeat, where it should replay.
	conflictOnRepeat bool
	// constantBody gives every request the same response.
	constantBody bool
}

type entry struct {
	request, response string
}

func (h homeGrown) handler(stripe http.RoundTripper) http.Handler {
	var mu sync.Mutex
	table := map[string]entry{}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		user, key := r.Header.Get("Authorization"), r.Header.Get("Idempotency-Key")
		if !strings.HasPrefix(user, "Bearer ") {
			http.Error(w, "log in", http.StatusUnauthorized)
			return
		}
		id := user + key
		if h.noCallerScope {
			id = key
		}

		mu.Lock()
		stored, found := table[id]
		if !found && !h.checkThenInsert {
			table[id] = entry{request: string(body)}
		}
		mu.Unlock()
		if found && !h.noIdempotency {
			h.answerRepeat(w, stored, string(body))
			return
		}

		paid := h.charge(stripe, user, key)
		if h.stuckOnHangUp && r.Context().Err() != nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		if !paid {
			delete(table, id)
			http.Error(w, "try again", http.StatusBadGateway)
			return
		}
		response := "paid"
		if !h.constantBody {
			response = fmt.Sprintf(`{"receipt":%q}`, rand.Text())
		}
		table[id] = entry{request: string(body), response: response}
		_, _ = io.WriteString(w, response)
	})
}

func (h homeGrown) answerRepeat(w http.ResponseWriter, stored entry, body string) {
	switch {
	case stored.request != body && !h.noFingerprint:
		http.Error(w, "the key was used for another request", http.StatusUnprocessableEntity)
	case stored.response == "" || h.conflictOnRepeat:
		http.Error(w, "duplicate", http.StatusConflict)
	default:
		_, _ = io.WriteString(w, stored.response)
	}
}

func (h homeGrown) charge(stripe http.RoundTripper, user, clientKey string) bool {
	key := digest(user + clientKey)
	switch {
	case h.randomKey, h.noIdempotency:
		key = rand.Text()
	case h.forwardedKey:
		key = clientKey
	case h.noProviderKey:
		key = ""
	}
	return charge(stripe, key)
}

// charge takes a while, and retries twice under its key, as Stripe's SDKs do.
func charge(stripe http.RoundTripper, key string) bool {
	time.Sleep(50 * time.Millisecond)
	for range 3 {
		form := strings.NewReader("amount=500&currency=usd&confirm=true&payment_method=pm_card_visa")
		r, _ := http.NewRequestWithContext(context.Background(), http.MethodPost, "http://stripe.test/v1/payment_intents", form)
		r.Header.Set("Authorization", "Bearer sk_test")
		if key != "" {
			r.Header.Set("Idempotency-Key", key)
		}
		response, err := stripe.RoundTrip(r)
		if err == nil {
			response.Body.Close()
			return response.StatusCode == http.StatusOK
		}
	}
	return false
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
