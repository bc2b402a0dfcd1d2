package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/sqlitestore"
)

type database interface {
	store.Database
	io.Closer
}

func openStore(ctx context.Context, url string) (database, error) {
	if path, ok := strings.CutPrefix(url, "sqlite:"); ok {
		return sqlitestore.Open(ctx, path)
	}
	return pgstore.Open(ctx, url, pgstore.Config{})
}

// shop makes real payments, and keeps a report with a row for each.
type shop struct {
	store    database
	payments *payment.Service
	report   *os.File
	size     int
}

func openShop(ctx context.Context, dir, url string) (s *shop, err error) {
	s = &shop{}
	s.store, err = openStore(ctx, url)
	if err != nil {
		return nil, err
	}
	s.payments, err = (instant.Stripe{}).Payments(s.store, nil)
	if err != nil {
		return nil, err
	}
	s.report, err = os.Create(filepath.Join(dir, "report.csv"))
	if err != nil {
		return nil, err
	}
	_, err = s.report.WriteString("provider_id,reference,type,amount,currency,date\n")
	return s, errors.Join(err, os.WriteFile(filepath.Join(dir, "idem.toml"), fmt.Appendf(nil, "store = %q\n[provider.stripe]\nkind = 'stripe'\n", url), 0o600))
}

func (s *shop) growTo(size int) error {
	var group errgroup.Group
	group.SetLimit(512)
	for ; s.size < size; s.size++ {
		id := payment.ID{Merchant: "shop", Order: strconv.Itoa(s.size), Attempt: "1"}
		if s.size < pageSize {
			id.Merchant = rareMerchant
		}
		group.Go(func() error {
			paid, err := s.payments.Pay(context.Background(), id, instant.Request())
			if err == nil {
				_, err = fmt.Fprintf(s.report, "%s,%s,payment,%s,USD,%s\n", paid.ProviderID, paid.Reference, paid.Major(), paid.CreatedAt.Format(time.RFC3339))
			}
			return err
		})
	}
	return group.Wait()
}

func (s *shop) close() {
	_, _ = s.store.Close(), s.report.Close() // the folder is about to go
}
