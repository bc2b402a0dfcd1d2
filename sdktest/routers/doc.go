// Package routers tests the guard with net/http, chi, Gin and Echo. The set-ups
// in docs/routers.md are excerpts of its tests.
package routers
