package routers

import (
	"io"
	"net/http"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/idem/idem"
)

func guardEcho4(guard *idem.Guard) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		guarded := echo.WrapMiddleware(guard.Middleware)(func(c echo.Context) error {
			if err := next(c); err != nil {
				c.Error(err) // now, so that the guard stores it
			}
			if _, held := idem.FromContext(c.Request().Context()); held {
				_, _ = c.Response().Write(nil) // silence now means 200
			}
			return nil
		})
		return func(c echo.Context) error {
			defer c.SetRequest(c.Request())
			defer c.SetResponse(c.Response()) // so that Recover can answer
			return guarded(c)
		}
	}
}

func aroundEcho4(a *app) http.Handler {
	e := echo.New()
	e.Use(middleware.Recover())
	return around(a.guard, echo4Routes(a, e))
}

func insideEcho4(a *app) http.Handler {
	guard := a.guard
	e := echo.New()
	e.Use(middleware.Recover(), middleware.Gzip(), echo4Login, guardEcho4(guard))
	return echo4Routes(a, e)
}

func naiveEcho4(a *app) http.Handler {
	e := echo.New()
	e.Use(middleware.Recover(), middleware.Gzip(), echo4Login, echo.WrapMiddleware(a.guard.Middleware))
	return echo4Routes(a, e)
}

var echo4Login = middleware.BasicAuth(func(user, given string, c echo.Context) (bool, error) {
	c.SetRequest(withUser(c.Request(), user))
	return given == password, nil
})

func echo4Routes(a *app, e *echo.Echo) http.Handler {
	e.Logger.SetOutput(io.Discard)
	e.POST("/orders/:id/pay", func(c echo.Context) error {
		return c.JSON(http.StatusCreated, a.pay(c.Request().Context(), c.Param("id")))
	})
	e.POST("/accept", func(c echo.Context) error {
		a.runs.Add(1)
		return c.NoContent(http.StatusAccepted)
	})
	for path, err := range map[string]error{"/silent": nil, "/decline": echo.NewHTTPError(http.StatusPaymentRequired, "declined"), "/fail": errBroken} {
		e.POST(path, func(echo.Context) error {
			a.runs.Add(1)
			return err
		})
	}
	for path, handler := range a.plainRoutes() {
		e.POST(path, echo.WrapHandler(handler))
	}
	return e
}
