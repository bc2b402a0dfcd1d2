package main

import (
	"github.com/gofiber/fiber/v3"

	"github.com/idem/idem/store/memstore"
)

func openMemory(*scene) (closableStore, error) {
	return memstore.New(memstore.Config{MaxBytes: 16 << 30}), nil
}

func memoryContests() []contest {
	ownStorage := func(*scene) (fiber.Storage, error) { return nil, nil }
	contests := guardContests("memory", guardOn(openMemory), fiberName, fiberOn(ownStorage))
	for i := range contests {
		contests[i].fresh = true
	}
	return contests
}
