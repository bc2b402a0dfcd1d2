package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

const bareCall = "a bare net/http call"

// transportBenchmarks time a call to a provider on loopback, with 1 KB each way.
func transportBenchmarks() (benchmarks []benchmark) {
	for _, clients := range []int{1, 64} {
		benchmarks = append(benchmarks, benchmark{
			name: "transport", store: "none", clients: clients, peerName: bareCall,
			ours: providerCalls(throughTransport), peer: providerCalls(direct),
		})
	}
	return benchmarks
}

// A carrier returns a way to make calls on base.
type carrier func(base http.RoundTripper) call

// A call sends the request that it is given for a context, and returns the reply's body.
type call func(func(context.Context) *http.Request) ([]byte, error)

func direct(base http.RoundTripper) call {
	client := &http.Client{Transport: base}
	return func(request func(context.Context) *http.Request) ([]byte, error) {
		return bodyOf(client.Do(request(context.Background())))
	}
}

func throughTransport(base http.RoundTripper) call {
	client := (&provider.Transport{Profile: idemstripe.Profile(), Base: base}).Client()
	return func(request func(context.Context) *http.Request) ([]byte, error) {
		ctx, charge := provider.Begin(downstream.NewContext(context.Background(), &downstream.Run{Origin: randomKey()}), "charge")
		body, err := bodyOf(client.Do(request(ctx)))
		return body, cmp.Or(err, wantSucceeded(charge.Outcome()))
	}
}

func bodyOf(response *http.Response, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

func wantSucceeded(outcome provider.Outcome) error {
	if outcome != provider.Succeeded {
		return fmt.Errorf("the outcome is %s", outcome)
	}
	return nil
}

// stripeExchange returns a form and its reply, each of nearly size bytes.
func stripeExchange(size int) (form, reply []byte) {
	const fields, end = "amount=1999&currency=usd&confirm=true&description=", `"livemode":false}`
	reply = []byte(`{"id":"pi_1","object":"payment_intent","status":"succeeded",`)
	for i := 0; ; i++ {
		part := fmt.Sprintf(`"part%02d":"a few words",`, i)
		if len(reply)+len(part)+len(end) > size {
			return []byte(fields + strings.Repeat("x", size-len(fields))), append(reply, end...)
		}
		reply = append(reply, part...)
	}
}

func providerCalls(carry carrier) setup {
	return func(s *fixture) (func() operation, error) {
		form, reply := stripeExchange(cmp.Or(s.bodySize, 1024))
		url := listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(reply)
		}))
		send := carry(&http.Transport{MaxIdleConnsPerHost: s.clients})
		request := func(ctx context.Context) *http.Request {
			r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url+"/v1/payment_intents", bytes.NewReader(form))
			r.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Authorization": {"Bearer sk"}, keyHeader: {randomKey()}}
			return r
		}
		charge := func() error {
			body, err := send(request)
			if err == nil && !bytes.Equal(body, reply) {
				return fmt.Errorf("got %.300s", body)
			}
			return err
		}
		return func() operation { return charge }, nil
	}
}
