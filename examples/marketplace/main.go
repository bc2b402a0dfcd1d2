// Marketplace takes orders for tenants that come and go, captures them parcel by parcel, and pays their sellers.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/idem/idem/store/memstore"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:3000", "the marketplace's address")
	flag.Parse()
	stripeURL := os.Getenv("STRIPE_URL")
	if stripeURL == "" {
		log.Fatal("set STRIPE_URL")
	}
	// The memory store keeps nothing after an exit. Real money needs SQLite or PostgreSQL.
	m, err := newMarketplace(memstore.New(memstore.Config{}), func(tenant, message string) { log.Printf("%s: %s", tenant, message) })
	if err != nil {
		log.Fatal(err)
	}
	go m.run(context.Background())

	routes := m.routes(func(string) string { return stripeURL })
	server := &http.Server{Addr: *listen, Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	log.Print("listening on ", server.Addr)
	log.Fatal(server.ListenAndServe())
}
