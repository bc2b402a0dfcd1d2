package main

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/idem/idem/cmd/idem/bench/internal/instant"
	"github.com/idem/idem/store"
	"github.com/idem/idem/store/memstore"
)

// rowCheckout makes the store calls of a payment or a refund, with bodies that are ready made, and the
// textbook's call to the provider. It decides and encodes nothing.
type rowCheckout struct {
	db     store.Database
	bodies map[store.Kind][]byte
}

func rowsAlone(open storeOpener) func(*fixture) (checkout, error) {
	return func(s *fixture) (checkout, error) {
		st, err := open(s)
		if err != nil {
			return nil, err
		}
		s.cleanup(func() { _ = st.Close() })
		db, _ := st.(store.Database)
		bodies, err := realBodies(s)
		return rowCheckout{db, bodies}, err
	}
}

// realBodies returns a record of each kind that a payment and its refund leave.
func realBodies(s *fixture) (map[store.Kind][]byte, error) {
	memory, order := memstore.New(memstore.Config{}), randomKey()
	shop, err := idemCheckout(func(*fixture) (closableStore, error) { return memory, nil })(s)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(shop.pay(order), shop.refund(order, randomKey())); err != nil {
		return nil, err
	}
	bodies := map[store.Kind][]byte{}
	for _, kind := range []store.Kind{"order", "pay", "refund", "event"} {
		records, err := memory.List(context.Background(), store.Query{Kind: kind, Limit: 1})
		if len(records) == 0 {
			return nil, cmp.Or(err, errors.New("a payment left no "+string(kind)))
		}
		bodies[kind] = records[0].Body
	}
	return bodies, nil
}

func (t rowCheckout) row(kind store.Kind, id string, labels store.Labels, dueIn time.Duration) store.Write {
	return store.Write{Key: store.Key{Kind: kind, ID: id}, Labels: labels, Version: store.NewVersion(), Body: t.bodies[kind], DueIn: dueIn}
}

// sent and answered are the labels of a record before and after its provider's reply.
func sent(id string) store.Labels     { return store.Labels{Reference: id[:32]} }
func answered(id string) store.Labels { return store.Labels{Reference: id[:32], ProviderID: id[8:]} }

func (t rowCheckout) pay(order string) error {
	return t.commitTwice(order, 0,
		[]store.Write{t.row("pay", order, sent(order), time.Minute)},
		[]store.Write{t.row("pay", order, answered(order), 0), t.row("event", order, store.Labels{}, store.AtOnce)})
}

func (t rowCheckout) refund(order, refundCase string) error {
	payment, id := t.row("pay", order, answered(order), 0), order+refundCase
	stored, err := store.GetAll(context.Background(), t.db, store.Key{Kind: "order", ID: order}, payment.Key, store.Key{Kind: "refund", ID: id})
	if err != nil {
		return err
	}
	return t.commitTwice(order, stored[0].Version,
		[]store.Write{payment, t.row("refund", id, sent(refundCase), time.Minute)},
		[]store.Write{payment, t.row("refund", id, answered(refundCase), 0), t.row("event", id, store.Labels{}, store.AtOnce)})
}

func (t rowCheckout) commitTwice(order string, version store.Version, before, after []store.Write) error {
	commit := func(rows []store.Write) error {
		head := t.row("order", order, store.Labels{}, 0)
		head.Expect, version = version, head.Version
		if stored, err := t.db.Commit(context.Background(), head, rows...); stored.Version != version {
			return cmp.Or(err, errors.New("a commit was refused"))
		}
		return nil
	}
	if err := commit(before); err != nil {
		return err
	}
	_, err := callStripe(instant.Stripe{}, "/v1/payment_intents", "amount=1")
	return errors.Join(err, commit(after))
}
