package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"

	"github.com/idem/idem/cmd/idem/internal/config"
)

// proxyBenchmarks have the SDK's part, the outbound proxy and the provider in one process, on real sockets.
func proxyBenchmarks() []benchmark {
	on := func(storeName string, url storeURL, clients int) benchmark {
		return benchmark{
			name: "proxy", store: storeName, clients: clients, peerName: "httputil.ReverseProxy with no idempotency",
			fresh: storeName == "memory", large: storeName != "memory",
			ours: namedCalls(outboundProxyOn(url)), peer: namedCalls(bareProxy),
		}
	}
	memoryURL := func(*fixture) (string, error) { return "memory:", nil }
	return []benchmark{on("memory", memoryURL, 64), on("sqlite", sqliteURL, 1), on("sqlite", sqliteURL, 64)}
}

func outboundProxyOn(url storeURL) proxy {
	return func(s *fixture, stripe string) (string, error) {
		st, err := url(s)
		if err != nil {
			return "", err
		}
		file := filepath.Join(s.dir, "idem.toml")
		settings := fmt.Appendf(nil, "[provider.stripe]\nkind = 'stripe'\nurl = %q\nproxy_listen = '127.0.0.1:0'\n", stripe)
		if err := os.WriteFile(file, settings, 0o600); err != nil {
			return "", err
		}
		idem, err := serve(s, &config.Flags{StoreFlags: config.StoreFlags{Store: st, Config: file}})
		if err != nil {
			return "", err
		}
		return idem.ProxyURL("stripe"), nil
	}
}

// namedCalls makes each call that of a new request, which is the kind that costs the proxy most.
func namedCalls(start proxy) setup {
	return func(s *fixture) (func() operation, error) {
		form, reply := stripeExchange(cmp.Or(s.bodySize, 1024))
		front, err := start(s, listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(reply)
		})))
		transport := pooled(s)
		charge := func() error {
			header := http.Header{
				"Content-Type": {"application/x-www-form-urlencoded"}, "Authorization": {"Bearer sk"},
				keyHeader: {fmt.Sprintf("%016x%048x:charge", rand.Uint64(), 0)},
			}
			status, body, err := exchange(transport, http.MethodPost, front+"/v1/payment_intents", header, form)
			if err == nil && (status != http.StatusOK || !bytes.Equal(body, reply)) {
				return fmt.Errorf("got %d %.300s", status, body)
			}
			return err
		}
		return func() operation { return charge }, err
	}
}
