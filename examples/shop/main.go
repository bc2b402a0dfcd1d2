// Shop takes a payment once and ships it once, on PostgreSQL and Stripe's own SDK.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/idem/idem/provider/idemstripe"
	"github.com/idem/idem/store/pgstore"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:3000", "the shop's address")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *listen)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, address string) error {
	for _, name := range []string{"DATABASE_URL", "STRIPE_URL", "STRIPE_KEY", "STRIPE_WEBHOOK_SECRET"} {
		if os.Getenv(name) == "" {
			return errors.New("set " + name)
		}
	}
	pool, err := pgxpool.New(ctx, os.Getenv("DATABASE_URL"))
	if err != nil {
		return err
	}
	defer pool.Close()
	records, err := pgstore.New(ctx, pool, pgstore.Config{})
	if err != nil {
		return err
	}
	defer records.Close()
	s, err := newShop(ctx, pool, records, idemstripe.Config{
		URL:            os.Getenv("STRIPE_URL"),
		APIKey:         os.Getenv("STRIPE_KEY"),
		WebhookSecrets: []string{os.Getenv("STRIPE_WEBHOOK_SECRET")},
	})
	if err != nil {
		return err
	}

	// When ctx ends, requests and events under way finish before the store closes.
	ctx, stop := context.WithCancel(ctx)
	server := &http.Server{Addr: address, Handler: s.routes(), ReadHeaderTimeout: 10 * time.Second}
	var work sync.WaitGroup
	defer work.Wait()
	defer stop()
	work.Go(func() { s.inbox.Run(ctx) })
	work.Go(func() {
		<-ctx.Done()
		_ = server.Shutdown(context.Background()) // it has no deadline to miss
	})
	log.Print("listening on ", server.Addr)
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
