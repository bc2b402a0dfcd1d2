package acme

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

const (
	apiKey        = "acme-key"
	webhookSecret = "acme-secret"
)

// server plays Acme Pay. It acts again on a repeated write, unless that has the same key.
type server struct {
	mu      sync.Mutex
	objects []*object
	byKey   map[string]*object
	// failures is how many more writes get a 500 after they have acted.
	failures int
	// throttled is how many more writes get a 429.
	throttled int
}

var statusByToken = map[string]string{"": "open", "tok_slow": "open", "tok_good": "done", "tok_bad": "declined", "tok_odd": "reviewing"}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name, key := strings.TrimPrefix(r.URL.Path, "/objects/"), r.Header.Get("Acme-Key")
	o := s.find(name)
	switch {
	case r.Header.Get("Authorization") != "Bearer "+apiKey:
		w.WriteHeader(http.StatusUnauthorized)
		return
	case r.Method != http.MethodGet && s.throttled > 0:
		s.throttled--
		w.WriteHeader(http.StatusTooManyRequests)
		return
	case r.Method == http.MethodPut && s.byKey[key] != nil:
		o = s.byKey[key]
	case r.Method == http.MethodPut:
		o = &object{ID: fmt.Sprint("obj_", len(s.objects)+1), Reference: name}
		if json.NewDecoder(r.Body).Decode(o) != nil || key == "" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		o.Status = statusByToken[o.Token]
		s.objects = append(s.objects, o)
		s.byKey[key] = o
	case o == nil:
		w.WriteHeader(http.StatusNotFound)
		return
	case r.Method == http.MethodDelete && r.Header.Get("Acme-Reason") != "" && o.Status == "open":
		o.Status = "void"
	}
	if r.Method != http.MethodGet && s.failures > 0 {
		s.failures--
		w.WriteHeader(http.StatusInternalServerError)
		return
	}
	shown := *o
	for _, refund := range s.objects {
		if refund.Payment == o.ID && r.Method == http.MethodGet {
			shown.Refunds = append(shown.Refunds, *refund)
		}
	}
	_ = json.NewEncoder(w).Encode(shown) // A client that has gone changes nothing.
}

func (s *server) find(name string) *object {
	for _, o := range s.objects {
		if o.ID == name || o.Reference == name {
			return o
		}
	}
	return nil
}

// edit changes the server's state between calls.
func (s *server) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// notify sends a webhook, and returns the status of its answer.
func notify(endpoint http.Handler, secret, id string) int {
	body := `{"id":"` + id + `"}`
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	r, w := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Acme-Signature", hex.EncodeToString(mac.Sum(nil)))
	endpoint.ServeHTTP(w, r)
	return w.Code
}
