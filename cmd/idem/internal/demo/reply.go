package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

const apiKey = "sk_test_demo"

// reply is what the shop or a provider answered. The zero value is no answer.
type reply struct {
	status   int
	payment  string
	replayed bool
}

func (r reply) paid() bool { return r.status == http.StatusOK || r.status == http.StatusCreated }

func (r reply) String() string {
	switch {
	case r.status == 0:
		return "no reply"
	case r.paid() && r.replayed:
		return fmt.Sprintf("%d receipt %s, replayed", r.status, r.payment)
	case r.paid():
		return fmt.Sprintf("%d receipt %s", r.status, r.payment)
	case r.status == http.StatusConflict:
		return "409 still running"
	default:
		return fmt.Sprintf("%d %s", r.status, strings.ToLower(http.StatusText(r.status)))
	}
}

// newClient reuses no connection: on one, Go would resend a keyed request, and hide a try.
func newClient() *http.Client {
	return &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
}

func post(ctx context.Context, client *http.Client, target, key string, form url.Values) (reply, error) {
	return send(ctx, client, target, key, "application/x-www-form-urlencoded", form.Encode())
}

func send(ctx context.Context, client *http.Client, target, key, contentType, body string) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set("Authorization", "Bearer "+apiKey)
	request.Header.Set("Idempotency-Key", key)
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()

	got := reply{status: response.StatusCode, replayed: response.Header.Get("Idempotent-Replayed") == "true"}
	if got.paid() {
		var paid receipt
		if err := json.NewDecoder(response.Body).Decode(&paid); err != nil {
			return reply{}, err
		}
		got.payment = paid.ID
	}
	return got, nil
}
