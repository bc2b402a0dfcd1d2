package stores

import (
	"context"
	"fmt"

	"github.com/idem/idem/store/pgstore"
	"github.com/idem/idem/store/redisstore"
)

// address is a database server's URL, which its own package checks.
type address struct{ url, name string }

func parseAddress(url string, describe func(url string) (string, error)) (address, error) {
	name, err := describe(url)
	if err != nil {
		return address{}, fmt.Errorf("is wrong: %w", err)
	}
	return address{url: url, name: name}, nil
}

func (a address) String() string { return a.name }

type postgres struct{ address }

func (p postgres) Open(ctx context.Context) (Store, error) {
	return opened(pgstore.Open(ctx, p.url, pgstore.Config{}))
}

func (p postgres) OpenExisting(ctx context.Context) (Store, error) {
	return opened(pgstore.Open(ctx, p.url, pgstore.Config{SkipMigrations: true}))
}

type redis struct{ address }

func (r redis) Open(ctx context.Context) (Store, error) { return opened(redisstore.Open(ctx, r.url)) }

func (r redis) OpenExisting(ctx context.Context) (Store, error) {
	return opened(redisstore.OpenUnmarked(ctx, r.url))
}

// opened keeps a nil pointer out of the interface.
func opened[T Store](st T, err error) (Store, error) {
	if err != nil {
		return nil, err
	}
	return st, nil
}
