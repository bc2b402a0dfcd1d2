package reconcile

import (
	"cmp"
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// row is a row that moves money, and its number among those.
type row struct {
	report.Row
	number int
}

func (w *row) isRefund() bool { return w.Type == report.Refund || w.Type == report.RefundReturned }

func (w *row) isTransfer() bool {
	return w.Type == report.Transfer || w.Type == report.TransferReturned
}

// read checks the whole file, and spools the rows that belong to records.
func (r *run) read(ctx context.Context) error {
	r.index.seed = maphash.MakeSeed()
	// No spreadsheet has touched the IDs of a listing.
	r.wholeIDs = r.summary.isListing()
	seen := map[[2]uint64]struct{}{}
	seeds := [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	for parsed, err := range r.input.rows {
		r.summary.Rows++
		if err := cmp.Or(err, r.advance(ctx, "rows read", r.summary.Rows)); err != nil {
			return err
		}
		w := row{parsed, len(r.rows)}
		if id, ok := w.identity(r.input.layout.RetriesRefunds); ok {
			digest := [2]uint64{maphash.Comparable(seeds[0], id), maphash.Comparable(seeds[1], id)}
			if _, isRepeat := seen[digest]; isRepeat {
				r.summary.add("repeated", 1, currency.Amount{})
				continue
			}
			seen[digest] = struct{}{}
		}
		r.summary.take(&w.Row)
		if !w.Type.Moves() {
			continue
		}
		at, err := save(r.spool, &w.Row)
		if err != nil {
			return err
		}
		r.rows = append(r.rows, at)
		r.index.add(w.number, w.PaymentID, w.PaymentReference)
		if w.isRefund() || w.isTransfer() {
			r.index.add(w.number, w.ID, w.Reference)
		}
		r.wholeIDs = r.wholeIDs || isLongNumber(w.PaymentID) && !strings.HasSuffix(w.PaymentID, "0")
	}
	slices.Sort(r.index.entries)
	r.findings = make([]span, len(r.rows))
	r.damagedIDs = map[int]string{}
	return nil
}

// identity is the same for a row and its repeat, as when two exports overlap.
type identity struct {
	kind  report.Type
	names [5]string
	money provider.Money
	at    int64
}

func (w *row) identity(retriesRefunds bool) (id identity, ok bool) {
	id = identity{kind: w.Type, names: [...]string{w.Entry, w.PaymentID, w.PaymentReference, w.ID, w.Reference}, money: w.Money}
	// One ID is charged once, and at most providers refunded once, but it can be charged back again.
	recurs := w.Type == report.Reversal || w.Type == report.Chargeback || w.Type == report.ChargebackReturned ||
		w.Type == report.TransferReturned || w.isRefund() && retriesRefunds
	if w.Entry == "" && (recurs || w.PaymentID+w.ID == "") {
		id.at = w.Time.Unix()
	}
	return id, w.Entry != "" || w.Damage == "" && id.names != [5]string{}
}
