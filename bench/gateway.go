package main

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/cmd/idem/internal/server"
)

// gatewayBenchmarks have the clients, the proxy and the upstream in one process, on real sockets.
func gatewayBenchmarks() []benchmark {
	on := func(storeName string, url storeURL) benchmark {
		return benchmark{
			name: "gateway", store: storeName, clients: 64, peerName: "httputil.ReverseProxy with no idempotency",
			fresh: storeName == "memory", large: storeName != "memory",
			ours: newKeys(behind(gatewayOn(url))), peer: newKeys(behind(bareProxy)),
		}
	}
	memoryURL := func(*fixture) (string, error) { return "memory:", nil }
	return []benchmark{on("memory", memoryURL), on("sqlite", sqliteURL), on("postgres", postgresURL), on("redis", startRedis)}
}

// serve runs idem serve with its default log, which goes to a file.
func serve(s *fixture, flags *config.Flags) (*server.Server, error) {
	flags.Listen = "127.0.0.1:0"
	settings, err := config.Load(flags)
	if err != nil {
		return nil, err
	}
	logger, err := fileLogger(s, settings.Log)
	if err != nil {
		return nil, err
	}
	idem, err := server.New(context.Background(), settings, logger)
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _ = idem.Run(ctx) })
	s.cleanup(running.Wait)
	s.cleanup(stop)
	return idem, nil
}

func fileLogger(s *fixture, settings config.Log) (*slog.Logger, error) {
	file, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return nil, err
	}
	s.cleanup(func() { _ = file.Close() })
	return server.NewLogger(file, settings), nil
}

// A proxy starts in front of upstream, and returns its own URL.
type proxy func(s *fixture, upstream string) (string, error)

func gatewayOn(url storeURL) proxy {
	return func(s *fixture, upstream string) (string, error) {
		st, err := url(s)
		if err != nil {
			return "", err
		}
		idem, err := serve(s, &config.Flags{StoreFlags: config.StoreFlags{Store: st}, Upstream: upstream, CallerHeader: callerHeader})
		if err != nil {
			return "", err
		}
		return idem.URL(), nil
	}
}

// bareProxy keeps a connection for each client, reuses its buffers, and logs nothing.
func bareProxy(s *fixture, upstream string) (string, error) {
	target, err := url.Parse(upstream)
	return listen(s, reverseProxy(s, target, func(*httputil.ProxyRequest) {})), err
}

func reverseProxy(s *fixture, target *url.URL, edit func(*httputil.ProxyRequest)) http.Handler {
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target); r.SetXForwarded(); edit(r) },
		Transport: pooled(s), BufferPool: &bufferPool{},
	}
}

type bufferPool struct{ pool sync.Pool }

func (b *bufferPool) Get() []byte {
	if kept, ok := b.pool.Get().(*[32 << 10]byte); ok {
		return kept[:]
	}
	return make([]byte, 32<<10)
}

func (b *bufferPool) Put(used []byte) { b.pool.Put((*[32 << 10]byte)(used)) }

func listen(s *fixture, handler http.Handler) (url string) {
	server := httptest.NewServer(handler)
	s.cleanup(server.Close)
	return server.URL
}

func pooled(s *fixture) *http.Transport {
	transport := &http.Transport{MaxIdleConnsPerHost: s.clients, DisableCompression: true}
	s.cleanup(transport.CloseIdleConnections)
	return transport
}

func behind(start proxy) apiMaker {
	return func(s *fixture) (api, error) {
		runs := new(atomic.Int64)
		app := application(runs)
		front, err := start(s, listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			app.ServeHTTP(w, r)
		})))
		transport := pooled(s)
		send := func(key string) error {
			header := http.Header{"Content-Type": {"application/json"}, callerHeader: {caller}, keyHeader: {key}}
			status, body, err := exchange(transport, http.MethodPost, front+"/payments", header, s.request)
			if err != nil {
				return err
			}
			return checkResponse(status, body)
		}
		return api{runs: runs, sender: func() sender { return send }}, err
	}
}

func exchange(transport *http.Transport, method, url string, header http.Header, body []byte) (status int, reply []byte, err error) {
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header = header
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	reply, err = io.ReadAll(response.Body)
	return response.StatusCode, reply, err
}
