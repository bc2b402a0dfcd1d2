package main

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Both bodies are 200 bytes.
var (
	requestBody  = []byte(`{"amount":1999,"currency":"usd","customer":"cus_9s6XKzkNRiz8i3","payment_method":"pm_1MqLiJLkdIwHu7ix","description":"Order 10492","capture":true,"metadata":{"order":"ord_10492","channel":"web-shop"}}`)
	responseBody = []byte(`{"id":"pay_3MtwBwLkdIwHu7ix28a3tqPa","status":"succeeded","amount":1999,"currency":"usd","customer":"cus_9s6XKzkNRiz8i3","created":1798761600,"receipt":"https://shop.example/receipts/ord_10492/print"}`)
)

const (
	keyHeader    = "Idempotency-Key"
	callerHeader = "X-User-Id"
	caller       = "user_1042"

	// replayedKeys is how many finished requests a replay case draws from, if they fit in replayedBytes.
	replayedKeys, replayedBytes = 2000, 64 << 20
)

// A sender sends the request under a key, and checks the response.
type sender func(key string) error

// An api is a guarded endpoint under test.
type api struct {
	sender func() sender
	// runs counts the handler's runs, which shows that replays were replays.
	runs *atomic.Int64
}

type apiMaker func(*fixture) (api, error)

// newKeys is the case in which every request has a key of its own.
func newKeys(start apiMaker) setup {
	return func(s *fixture) (func() operation, error) {
		api, err := start(s)
		return func() operation {
			send := api.sender()
			return func() error { return send(randomKey()) }
		}, err
	}
}

// replays is the case in which every request has been answered before.
func replays(start apiMaker) setup {
	return func(s *fixture) (func() operation, error) {
		api, err := start(s)
		if err != nil {
			return nil, err
		}
		keys := make([]string, min(replayedKeys, replayedBytes/len(s.request)))
		for i := range keys {
			keys[i] = randomKey()
		}
		return func() operation {
			send := api.sender()
			return func() error {
				err := send(keys[rand.N(len(keys))])
				if err == nil && api.runs.Load() != int64(len(keys)) {
					return fmt.Errorf("the handler ran %d times for %d keys", api.runs.Load(), len(keys))
				}
				return err
			}
		}, api.fill(len(keys), func(i int) string { return keys[i] })
	}
}

// filled is start with n finished requests stored, by way of the API itself.
func filled(n int, start apiMaker) apiMaker {
	return func(s *fixture) (api, error) {
		api, err := start(s)
		if err != nil {
			return api, err
		}
		return api, api.fill(n, func(int) string { return randomKey() })
	}
}

func (a api) fill(n int, key func(int) string) error {
	const clients = 64
	var group errgroup.Group
	for first := range clients {
		send := a.sender()
		group.Go(func() (err error) {
			for i := first; i < n && err == nil; i += clients {
				err = send(key(i))
			}
			return err
		})
	}
	return group.Wait()
}

// repeat does n operations.
func repeat(client func() operation, n int) error {
	return api{sender: func() sender {
		operate := client()
		return func(string) error { return operate() }
	}}.fill(n, func(int) string { return "" })
}

// randomKey has a UUID's length and randomness.
func randomKey() string {
	var random [24]byte
	for i := 0; i < len(random); i += 8 {
		binary.LittleEndian.PutUint64(random[i:], rand.Uint64())
	}
	var key [36]byte
	hex.Encode(key[:], random[:len(key)/2])
	return string(key[:])
}

func checkResponse(status int, body []byte) error {
	if status != http.StatusCreated || !bytes.Equal(body, responseBody) {
		return fmt.Errorf("got %d %s", status, body)
	}
	return nil
}

func application(runs *atomic.Int64) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		runs.Add(1)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_, _ = w.Write(responseBody)
	})
}

// httpAPI puts guard around the handler, and calls the result in this process.
func httpAPI(s *fixture, guard func(http.Handler) http.Handler) api {
	runs := new(atomic.Int64)
	handler := guard(application(runs))
	return api{runs: runs, sender: func() sender {
		input := bytes.NewReader(s.request)
		request, _ := http.NewRequest(http.MethodPost, "http://shop.example/payments", input)
		request.Header = http.Header{"Content-Type": {"application/json"}, callerHeader: {caller}, keyHeader: {""}}
		body := io.NopCloser(input)
		response := &recorder{header: http.Header{}}
		return func(key string) error {
			input.Reset(s.request)
			request.Body, request.Header[keyHeader][0] = body, key
			clear(response.header)
			response.body = response.body[:0]
			handler.ServeHTTP(response, request)
			return checkResponse(response.status, response.body)
		}
	}}
}

// recorder is reused between requests, as fasthttp reuses its own.
type recorder struct {
	header http.Header
	status int
	body   []byte
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

func (r *recorder) Write(p []byte) (int, error) {
	r.body = append(r.body, p...)
	return len(p), nil
}
