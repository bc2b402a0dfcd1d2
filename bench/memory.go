package main

import (
	"github.com/gofiber/fiber/v3"

	"github.com/idem/idem/store/memstore"
)

func openMemory(*fixture) (closableStore, error) {
	return memstore.New(memstore.Config{MaxBytes: 16 << 30}), nil
}

func memoryBenchmarks() []benchmark {
	ownStorage := func(*fixture) (fiber.Storage, error) { return nil, nil }
	benchmarks := guardBenchmarks("memory", guardOn(openMemory), fiberName, fiberOn(ownStorage))
	for i := range benchmarks {
		benchmarks[i].fresh = true
	}
	return benchmarks
}
