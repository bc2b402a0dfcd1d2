package main

import (
	"net/http"
	"sync/atomic"

	"github.com/gofiber/fiber/v3"
	"github.com/gofiber/fiber/v3/middleware/idempotency"
	"github.com/valyala/fasthttp"
)

const fiberName = "Fiber v" + fiber.Version + " idempotency middleware"

// fiberOn is Fiber's middleware at its fastest: it scopes no key by caller and
// checks no fingerprint. A nil storage is its own, in memory.
func fiberOn(open func(*fixture) (fiber.Storage, error)) apiMaker {
	return func(s *fixture) (api, error) {
		storage, err := open(s)
		if err != nil {
			return api{}, err
		}
		runs := new(atomic.Int64)
		app := fiber.New()
		app.Use(idempotency.New(idempotency.Config{KeyHeader: keyHeader, Storage: storage}))
		app.Post("/payments", func(c fiber.Ctx) error {
			runs.Add(1)
			c.Set("Content-Type", "application/json")
			return c.Status(http.StatusCreated).Send(responseBody)
		})
		handler := app.Handler()

		return api{runs: runs, sender: func() sender {
			var request fasthttp.Request
			request.Header.SetMethod(http.MethodPost)
			request.SetRequestURI("http://shop.example/payments")
			request.Header.SetContentType("application/json")
			request.Header.Set(callerHeader, caller)
			request.SetBody(s.request)
			call := new(fasthttp.RequestCtx)
			call.Init(&request, nil, nil)
			return func(key string) error {
				call.Request.Header.Set(keyHeader, key)
				call.Response.Reset()
				call.ResetUserValues()
				handler(call)
				return checkResponse(call.Response.StatusCode(), call.Response.Body())
			}
		}}, nil
	}
}
