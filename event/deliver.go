package event

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Endpoint is where events are sent over HTTP.
type Endpoint struct {
	URL string
	// Secrets are "whsec_" and base64. Each signs every delivery, so that they can be rotated.
	Secrets []string
	// Timeout bounds one try. The default is 30 seconds.
	Timeout time.Duration
	// Transport is net/http's by default, with no proxy.
	Transport http.RoundTripper
}

// Deliver returns a handler that POSTs each event, signed per Standard Webhooks, with the same
// webhook-id on every try. Any 2xx is a success. A redirect is not followed.
func Deliver(to Endpoint) (Handler, error) {
	client, err := to.client()
	if err != nil {
		return nil, err
	}
	var signers []*standardwebhooks.Webhook
	for _, secret := range to.Secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil || len(secret) < len("whsec_")+16 || !strings.HasPrefix(secret, "whsec_") {
			return nil, errors.New(`a secret is "whsec_" and at least 12 random bytes in base64, as from "openssl rand -base64 32"`)
		}
		signers = append(signers, signer)
	}
	if len(signers) == 0 {
		return nil, errors.New("a secret is required, so that the receiver can tell idem's events from anyone's")
	}
	return func(ctx context.Context, e Event) error {
		request, err := e.request(ctx, to.URL, signers)
		if err != nil {
			return err
		}
		return post(client, request)
	}, nil
}

// Forward returns a handler for a [Destination] whose format is [Provider]. It POSTs each event as its
// provider did, and adds the headers webhook-id and Idem-Stale. It needs no Secrets.
func Forward(to Endpoint) (Handler, error) {
	client, err := to.client()
	if err != nil {
		return nil, err
	}
	if len(to.Secrets) > 0 {
		return nil, errors.New("a forwarded webhook has its provider's signature, so it takes no secret")
	}
	return func(ctx context.Context, e Event) error {
		if e.Webhook == nil {
			return errors.New("only a destination whose Format is event.Provider can forward events")
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(e.Webhook.Body))
		if err != nil {
			return err
		}
		maps.Copy(request.Header, e.Webhook.Header)
		request.Header.Set("Webhook-Id", e.ID)
		request.Header.Set("Idem-Stale", strconv.FormatBool(e.Stale))
		return post(client, request)
	}, nil
}

func (to *Endpoint) client() (*http.Client, error) {
	parsed, err := url.Parse(to.URL)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, errors.New("the URL must start with http:// or https://")
	}
	return &http.Client{
		Timeout:       cmp.Or(to.Timeout, 30*time.Second),
		Transport:     cmp.Or[http.RoundTripper](to.Transport, &http.Transport{MaxIdleConnsPerHost: 128, IdleConnTimeout: time.Second}),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, nil
}

// Body returns the event's JSON, with Data byte for byte.
func (e Event) Body() ([]byte, error) {
	data := e.Data
	e.Data = nil
	body, err := json.Marshal(e)
	return append(append(bytes.TrimSuffix(body, []byte("null}")), data...), '}'), err
}

func (e Event) request(ctx context.Context, url string, signers []*standardwebhooks.Webhook) (*http.Request, error) {
	body, err := e.Body()
	if err != nil {
		return nil, err
	}
	now := time.Now()
	signatures := make([]string, len(signers))
	for i, signer := range signers {
		signatures[i], err = signer.Sign(e.ID, now, body)
		if err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err == nil {
		request.Header = http.Header{
			"Content-Type": {"application/json"}, "Webhook-Id": {e.ID},
			"Webhook-Timestamp": {strconv.FormatInt(now.Unix(), 10)}, "Webhook-Signature": {strings.Join(signatures, " ")},
		}
	}
	return request, err
}

func post(client *http.Client, request *http.Request) error {
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// The URL is left out, because it may hold a secret.
		return fmt.Errorf("%w: %w", ErrUnavailable, failure.Err)
	}
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // so that the connection can be used again
	switch response.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return fmt.Errorf("%w: it answered %d", ErrUnavailable, response.StatusCode)
	}
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered %d", response.StatusCode)
	}
	return nil
}
