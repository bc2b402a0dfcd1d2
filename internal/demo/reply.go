package demo

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

// reply is what the shop or Stripe answered. The zero value is no answer.
type reply struct {
	status   int
	payment  string
	replayed bool
}

func (r reply) paid() bool { return r.status == http.StatusOK || r.status == http.StatusCreated }

func post(ctx context.Context, client *http.Client, target, key string, form url.Values) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, strings.NewReader(form.Encode()))
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer sk_test_demo")
	request.Header.Set("Idempotency-Key", key)
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()

	got := reply{status: response.StatusCode, replayed: response.Header.Get("Idempotent-Replayed") == "true"}
	if got.paid() {
		var body receipt
		if err := json.NewDecoder(response.Body).Decode(&body); err != nil {
			return reply{}, err
		}
		got.payment = body.ID
	}
	return got, nil
}
