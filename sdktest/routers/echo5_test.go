package routers

import (
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"

	"github.com/idem/idem"
)

func guardEcho5(guard *idem.Guard) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		guarded := echo.WrapMiddleware(guard.Middleware)(func(c *echo.Context) error {
			if err := next(c); err != nil {
				c.Echo().HTTPErrorHandler(c, err) // now, so that the guard stores it
			}
			if _, held := idem.FromContext(c.Request().Context()); held {
				_, _ = c.Response().Write(nil) // silence now means 200
			}
			return nil
		})
		return func(c *echo.Context) error {
			defer c.SetRequest(c.Request())
			defer c.SetResponse(c.Response()) // so that Recover can answer
			return guarded(c)
		}
	}
}

func aroundEcho5(a *app) http.Handler {
	e := echo.New()
	e.Use(middleware.Recover())
	return around(a.guard, echo5Routes(a, e))
}

func insideEcho5(a *app) http.Handler {
	guard := a.guard
	e := echo.New()
	e.Use(middleware.Recover(), middleware.Gzip(), echo5Login, guardEcho5(guard))
	return echo5Routes(a, e)
}

func naiveEcho5(a *app) http.Handler {
	e := echo.New()
	e.Use(middleware.Recover(), middleware.Gzip(), echo5Login, echo.WrapMiddleware(a.guard.Middleware))
	return echo5Routes(a, e)
}

var echo5Login = middleware.BasicAuth(func(c *echo.Context, user, given string) (bool, error) {
	c.SetRequest(withUser(c.Request(), user))
	return given == password, nil
})

func echo5Routes(a *app, e *echo.Echo) http.Handler {
	e.Logger = slog.New(slog.DiscardHandler)
	e.POST("/orders/:id/pay", func(c *echo.Context) error {
		return c.JSON(http.StatusCreated, a.pay(c.Request().Context(), c.Param("id")))
	})
	e.POST("/accept", func(c *echo.Context) error {
		a.runs.Add(1)
		return c.NoContent(http.StatusAccepted)
	})
	for path, err := range map[string]error{"/silent": nil, "/decline": echo.NewHTTPError(http.StatusPaymentRequired, "declined"), "/fail": errBroken} {
		e.POST(path, func(*echo.Context) error {
			a.runs.Add(1)
			return err
		})
	}
	for path, handler := range a.plainRoutes() {
		e.POST(path, echo.WrapHandler(handler))
	}
	return e
}
