package main

import (
	"context"

	"github.com/gofiber/fiber/v3"
	fiberredis "github.com/gofiber/storage/redis/v3"

	"github.com/idem/idem/store/redisstore"
	"github.com/idem/idem/test/testserver"
)

func redisBenchmarks() []benchmark {
	return guardBenchmarks("redis", guardOn(openRedis), fiberName, fiberOn(openFiberRedis))
}

// startRedis gives each side a server of its own, which syncs every write.
func startRedis(s *fixture) (url string, err error) {
	server, err := testserver.StartRedis()
	if err != nil {
		return "", err
	}
	s.cleanup(server.Close)
	return server.URL, nil
}

func openRedis(s *fixture) (closableStore, error) {
	url, err := startRedis(s)
	if err != nil {
		return nil, err
	}
	return redisstore.Open(context.Background(), url)
}

// openFiberRedis has a connection for each client, which is its fastest pool: the
// more writes arrive together, the more share a sync.
func openFiberRedis(s *fixture) (fiber.Storage, error) {
	url, err := startRedis(s)
	if err != nil {
		return nil, err
	}
	storage := fiberredis.New(fiberredis.Config{URL: url, PoolSize: s.clients})
	s.cleanup(func() { _ = storage.Close() })
	return storage, nil
}
