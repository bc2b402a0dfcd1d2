package main

import (
	"context"
	"errors"

	"github.com/idem/idem"
	"github.com/idem/idem/internal/server/config"
	"github.com/idem/idem/store"
)

// operatorFlags are shared by the commands that work on a server's store.
type operatorFlags struct {
	config.StoreFlags
	JSON bool `name:"json" help:"Print JSON."`
}

// withStore runs do on a store that exists, whether or not its server is running.
func (f *operatorFlags) withStore(ctx context.Context, do func(store.Store, *idem.Guard) error) error {
	location, err := config.LoadStore(f.StoreFlags)
	if err != nil {
		return err
	}
	st, err := location.OpenExisting(ctx)
	if err != nil {
		return err
	}
	guard, err := idem.New(location.Seal(st), idem.Config{Caller: idem.SingleCaller})
	if err == nil {
		err = do(location.Seal(st), guard)
	}
	return errors.Join(err, st.Close())
}
