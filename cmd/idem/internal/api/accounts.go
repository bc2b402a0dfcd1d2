package api

import (
	"context"
	"fmt"
	"sync"

	"github.com/idem/idem/internal/budget"
	"github.com/idem/idem/payment"
)

// accountLoad keeps the calls that wait for one provider account from filling the API. It counts in
// bytes of the memory budget, and charges each call at least one connection's part of that budget, so
// that one rule covers both memory and connections: no account may hold more than is left free.
type accountLoad struct {
	perConnection int

	mu    sync.Mutex
	total int
	held  map[string]int
}

func newAccountLoad(connections int) *accountLoad {
	return &accountLoad{perConnection: buffered / max(connections, 1), held: map[string]int{}}
}

// unnamed stands for the account of a call that names only its payment. Finding the account takes a
// read of the store, which is worth its cost only once a quarter of the capacity is in use.
const unnamed = ""

func (l *accountLoad) take(account string, cost int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	held, total := l.held[account]+cost, l.total+cost
	fits := held == cost || held <= buffered-total // an account's first call always runs
	if account == unnamed {
		fits = total <= buffered/4
	}
	if fits {
		l.held[account], l.total = held, total
	}
	return fits
}

func (l *accountLoad) release(account string, cost int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.total -= cost
	l.held[account] -= cost
	if l.held[account] == 0 {
		delete(l.held, account)
	}
}

// admitToAccount counts a call that may wait for a provider, until release is called.
func (a *API) admitToAccount(ctx context.Context, account string, id payment.ID, bodySize int) (release func(), err error) {
	cost := max(callOverhead+bodyCopies*bodySize, a.load.perConnection)
	admitted := a.load.take(account, cost)
	if !admitted && account == unnamed {
		p, err := a.payments.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		account = p.Provider
		admitted = a.load.take(account, cost)
	}
	if !admitted {
		return nil, errAccountFull
	}
	return func() { a.load.release(account, cost) }, nil
}

var errAccountFull = fmt.Errorf("the provider account has its share of the calls under way: %w", budget.ErrUsedUp)

// waitsForProvider wraps the handler of a call on a payment that exists.
func waitsForProvider[Body, Reply any](next handler[Body, Reply]) handler[Body, Reply] {
	return func(a *API, ctx context.Context, t target, body *Body) (reply Reply, status int, err error) {
		release, err := a.admitToAccount(ctx, unnamed, t.ID, t.bodySize)
		if err != nil {
			return reply, 0, err
		}
		defer release()
		return next(a, ctx, t, body)
	}
}
