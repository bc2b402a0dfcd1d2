package routers

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

func aroundChi(a *app) http.Handler {
	router := chi.NewRouter()
	router.Use(middleware.Recoverer)
	return around(a.guard, chiRoutes(a, router))
}

func insideChi(a *app) http.Handler {
	guard := a.guard
	router := chi.NewRouter()
	router.Use(middleware.Recoverer, middleware.Compress(5), chiLogin, guard.Middleware)
	return chiRoutes(a, router)
}

func chiLogin(next http.Handler) http.Handler {
	check := middleware.BasicAuth("shop", map[string]string{"ada": password, "u1": password})
	return check(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, _, _ := r.BasicAuth()
		next.ServeHTTP(w, withUser(r, user))
	}))
}

func chiRoutes(a *app, router chi.Router) http.Handler {
	for path, handler := range a.standardRoutes() {
		router.Method(http.MethodPost, path, handler)
	}
	return router
}
