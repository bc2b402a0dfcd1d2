package routers

import (
	"encoding/json"
	"net/http"
)

func aroundServeMux(a *app) http.Handler {
	mux := http.NewServeMux()
	for path, handler := range a.standardRoutes() {
		mux.Handle("POST "+path, handler)
	}
	return around(a.guard, mux)
}

// standardRoutes are all of the app's routes, for routers of net/http handlers.
func (a *app) standardRoutes() map[string]http.Handler {
	routes := a.plainRoutes()
	routes["/orders/{id}/pay"] = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusCreated)
		_ = json.NewEncoder(w).Encode(a.pay(r.Context(), r.PathValue("id")))
	})
	for path, answer := range map[string]func(http.ResponseWriter){
		"/accept":  func(w http.ResponseWriter) { w.WriteHeader(http.StatusAccepted) },
		"/silent":  func(http.ResponseWriter) {},
		"/decline": func(w http.ResponseWriter) { http.Error(w, "declined", http.StatusPaymentRequired) },
		"/fail":    func(w http.ResponseWriter) { http.Error(w, errBroken.Error(), http.StatusInternalServerError) },
	} {
		routes[path] = a.counted(answer)
	}
	return routes
}
