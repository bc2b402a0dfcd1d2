package console_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/idem/idem"
	"github.com/idem/idem/console"
	"github.com/idem/idem/store/memstore"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	db, mux, adminToken := memstore.New(memstore.Config{}), http.NewServeMux(), "a long random secret"

	traffic := console.NewTraffic()
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Observer: traffic})
	check(err)
	pages, err := console.New(console.Config{Guard: guard, Traffic: traffic, Token: adminToken})
	check(err)
	mux.Handle(console.DefaultPath, pages)

	w := httptest.NewRecorder()
	mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "/console/", nil))
	fmt.Println(w.Code, w.Header().Get("Location"))
	// Output: 303 /console/login?next=%2Fconsole%2F
}
