package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/bojanz/currency"

	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// mostRows is how many rows may name one record.
const mostRows = 1000

// row is a row that moves money, and its number among those.
type row struct {
	report.Row
	number int
}

func (w *row) isRefund() bool { return w.Type == report.Refund || w.Type == report.RefundReturned }

// read checks the whole file, and shelves the rows that belong to records.
func (r *run) read(ctx context.Context) error {
	r.index.seed = maphash.MakeSeed()
	seen, seeds := map[[2]uint64]struct{}{}, [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	for parsed, err := range r.file.Rows() {
		r.summary.Rows++
		if err := cmp.Or(err, r.advance(ctx, "rows read", r.summary.Rows)); err != nil {
			return err
		}
		w := row{parsed, len(r.rows)}
		if id, ok := w.identity(); ok {
			digest, before := [2]uint64{maphash.Comparable(seeds[0], id), maphash.Comparable(seeds[1], id)}, len(seen)
			if seen[digest] = struct{}{}; len(seen) == before {
				r.summary.add("repeated", 1, currency.Amount{})
				continue
			}
		}
		if r.summary.take(&w.Row); !w.Type.Moves() {
			continue
		}
		at, err := save(r.shelf, &w.Row)
		if err != nil {
			return err
		}
		r.rows = append(r.rows, at)
		r.index.add(w.number, w.PaymentID, w.PaymentReference)
		if w.isRefund() {
			r.index.add(w.number, w.ID, w.Reference)
		}
		r.wholeIDs = r.wholeIDs || isLongNumber(w.PaymentID) && !strings.HasSuffix(w.PaymentID, "0")
	}
	slices.Sort(r.index.entries)
	r.findings, r.doubts = make([]place, len(r.rows)), map[int]string{}
	return nil
}

// identity is the same for a row and its repeat, as when two exports overlap.
type identity struct {
	kind  report.Type
	names [5]string
	money provider.Money
	at    int64
}

func (w *row) identity() (id identity, ok bool) {
	id = identity{kind: w.Type, names: [...]string{w.Entry, w.PaymentID, w.PaymentReference, w.ID, w.Reference}, money: w.Money}
	// One ID is charged or refunded once, but can be charged back again.
	if w.Entry == "" && (w.Type == report.Reversal || w.Type == report.ReversalReturned || w.PaymentID+w.ID == "") {
		id.at = w.Time.Unix()
	}
	return id, w.Entry != "" || w.Damage == "" && id.names != [5]string{}
}

// index leads from a name to the rows that may have it. An entry is a hash of the name, with the
// row's number in place of its lower half.
type index struct {
	seed    maphash.Seed
	entries []uint64
}

func (x *index) hash(name string) uint64 { return maphash.String(x.seed, strings.ToLower(name)) >> 32 }

func (x *index) add(number int, names ...string) {
	for _, name := range names {
		if name != "" {
			x.entries = append(x.entries, x.hash(name)<<32|uint64(number))
		}
	}
}

func (x *index) find(numbers []int, name string) []int {
	hash := x.hash(name)
	i, _ := slices.BinarySearch(x.entries, hash<<32)
	for ; i < len(x.entries) && x.entries[i]>>32 == hash; i++ {
		numbers = append(numbers, int(uint32(x.entries[i])))
	}
	return numbers
}

// names are what a record is called.
type names struct {
	reference string
	ids       []string
}

// rowsOf returns the rows that name a record, in the file's order. keys gives the ID and the
// reference by which a row would.
func (r *run) rowsOf(record names, keys func(*row) (id, reference string)) ([]*row, error) {
	var numbers []int
	for _, name := range append([]string{record.reference}, record.ids...) {
		if name != "" {
			numbers = r.index.find(numbers, name)
		}
		if damaged := r.asNumber(name); damaged != name {
			numbers = r.index.find(numbers, damaged)
		}
	}
	slices.Sort(numbers)
	var rows []*row
	for _, number := range slices.Compact(numbers) {
		parsed, err := load[report.Row](r.shelf, r.rows[number])
		if err != nil {
			return nil, err
		}
		if w := (&row{parsed, number}); r.claims(record, w, keys) {
			if rows = append(rows, w); len(rows) > mostRows {
				return nil, &report.Error{Line: w.Line, Cause: fmt.Sprintf("over %d rows name the same payment or refund", mostRows)}
			}
		}
	}
	return rows, nil
}

// claims reports whether a row is a record's, and notes a doubt if it only may be.
func (r *run) claims(record names, w *row, keys func(*row) (id, reference string)) bool {
	id, reference := keys(w)
	switch {
	case same(reference, record.reference):
		return true
	case has(record.ids, id):
		// With its last digit lost, one payment's ID can be another's.
		return !r.mayBeCut(id) || len(reference) != len(record.reference)
	case reference != "" && reference == r.asNumber(record.reference):
		r.doubts[w.number] = fmt.Sprintf("%q looks like the reference %q after a spreadsheet took it for a number", reference, record.reference)
	case reference == "" || len(reference) != len(record.reference):
		if whole := r.damagedFrom(record.ids, id); whole != "" {
			r.doubts[w.number] = fmt.Sprintf("%q looks like the ID %q after a spreadsheet took it for a number", id, whole)
		}
	}
	return false
}

func same(a, b string) bool { return a != "" && strings.EqualFold(a, b) }

func has(ids []string, id string) bool {
	return slices.ContainsFunc(ids, func(known string) bool { return same(id, known) })
}

// spreadsheetDigits is how many digits of a number a spreadsheet keeps.
const spreadsheetDigits = 15

func isNumber(id string) bool {
	return id != "" && !strings.ContainsFunc(id, func(r rune) bool { return r < '0' || r > '9' })
}

func isLongNumber(id string) bool { return len(id) > spreadsheetDigits && isNumber(id) }

func (r *run) mayBeCut(id string) bool {
	return !r.wholeIDs && isLongNumber(id) && strings.Trim(id[spreadsheetDigits:], "0") == ""
}

// asNumber returns what a spreadsheet would have left of an ID in this file.
func (r *run) asNumber(id string) string {
	if !isNumber(id) {
		return id
	}
	if id = strings.TrimLeft(id, "0"); !r.wholeIDs && isLongNumber(id) {
		return id[:spreadsheetDigits] + strings.Repeat("0", len(id)-spreadsheetDigits)
	}
	return id
}

// damagedFrom returns the one of ids that a spreadsheet would have turned into id, if any.
func (r *run) damagedFrom(ids []string, id string) string {
	if i := slices.IndexFunc(ids, func(known string) bool { return id != "" && r.asNumber(known) == id }); i >= 0 {
		return ids[i]
	}
	return ""
}

// isOwn reports whether a row that has a record's reference has its ID too, as far as can be told.
func (r *run) isOwn(ids []string, id string) bool {
	return id == "" || has(ids, id) || r.damagedFrom(ids, id) != "" || r.mayBeCut(id)
}

// trusted returns an ID if a record may be given it.
func (r *run) trusted(id string) string {
	if r.mayBeCut(id) {
		return ""
	}
	return id
}
