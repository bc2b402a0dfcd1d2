package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// transportContests time a call to a provider on loopback, with 1 KB each way.
func transportContests() (contests []contest) {
	for _, clients := range []int{1, 64} {
		contests = append(contests, contest{
			name: "transport", store: "none", clients: clients, peerName: "a bare net/http call",
			ours: providerCalls(true), peer: providerCalls(false),
		})
	}
	return contests
}

func providerCalls(throughTransport bool) entrant {
	form := []byte("amount=1999&currency=usd&confirm=true&description=" + strings.Repeat("x", 974))
	reply := []byte(`{"id":"pi_1","object":"payment_intent","status":"succeeded",` + strings.Repeat(`"detail":"a few words",`, 41) + `"livemode":false}`)
	for i := range 41 {
		reply = bytes.Replace(reply, []byte(`"detail"`), fmt.Appendf(nil, `"part%02d"`, i), 1)
	}

	return func(s *scene) (func() operation, error) {
		url := listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(reply)
		}))
		client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: s.clients}}
		if throughTransport {
			client = (&provider.Transport{Profile: idemstripe.Profile(), Base: client.Transport}).Client()
		}

		call := func() error {
			ctx, key := context.Background(), randomKey()
			var sorted *provider.Call
			if throughTransport {
				ctx, sorted = provider.Begin(downstream.NewContext(ctx, &downstream.Run{Origin: key}), "charge")
			}
			request, _ := http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/payment_intents", bytes.NewReader(form))
			request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Authorization": {"Bearer sk"}, keyHeader: {key}}
			response, err := client.Do(request)
			if err != nil {
				return err
			}
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			if err == nil && (!bytes.Equal(body, reply) || sorted != nil && sorted.Outcome() != provider.Succeeded) {
				return fmt.Errorf("got %s", body)
			}
			return err
		}
		return func() operation { return call }, nil
	}
}
