package admin_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/admin"
	"github.com/idem/idem/store/memstore"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	ctx := context.Background()
	db := memstore.New(memstore.Config{})
	defer db.Close()
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Logger: quiet})
	check(err)
	broken := guard.Middleware(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	for _, key := range []string{"a", "b", "c"} {
		r := httptest.NewRequest(http.MethodPost, "/pay", nil)
		r.Header.Set("Idempotency-Key", key)
		broken.ServeHTTP(httptest.NewRecorder(), r)
	}

	records := admin.New(guard) // and your payments and inbox, if any
	incidents, err := records.Incidents(ctx, admin.Filter{})
	check(err)
	for _, incident := range incidents {
		fmt.Println(incident.Count, incident.Kind, incident.Reason, incident.Route)
	}

	outage := admin.Filter{Route: "POST /pay", Since: time.Now().Add(-time.Hour)}
	release := admin.Resolution{As: admin.Released, By: "on-call", Reason: "The upstream was down"}
	result, err := records.ResolveAll(ctx, outage, release, admin.Bulk{Apply: true})
	check(err)
	fmt.Println(result.Done, "released")
	// Output:
	// 3 request unknown POST /pay
	// 3 released
}
