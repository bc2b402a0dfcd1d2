package idemprom_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/idem/idem"
	"github.com/idem/idem/observe/idemprom"
	"github.com/idem/idem/store/memstore"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	db, mux := memstore.New(memstore.Config{}), http.NewServeMux()
	defer db.Close()

	registry := prometheus.NewRegistry()
	metrics, err := idemprom.New(registry)
	check(err)
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Observer: metrics})
	check(err)
	registry.MustRegister(idemprom.Records(guard, nil, nil)) // and your payments and inbox, if any
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))

	for range 3 {
		_, err = idem.Do(context.Background(), guard, idem.Job{Key: "payout-7"}, 500, func(_ context.Context, amount int) (int, error) { return amount, nil })
		check(err)
	}
	page := httptest.NewRecorder()
	mux.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for _, line := range regexp.MustCompile(`(?m)^idem_(operations_total.*"job".*|store_up) [1-9]$`).FindAllString(page.Body.String(), -1) {
		fmt.Println(line)
	}
	// Output:
	// idem_operations_total{area="request",name="job",outcome="executed"} 1
	// idem_operations_total{area="request",name="job",outcome="replayed"} 2
	// idem_store_up 1
}
