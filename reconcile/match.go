package reconcile

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/idem/idem/provider/report"
)

// mostRows is how many rows may name one record.
const mostRows = 1000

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
		parsed, err := load[report.Row](r.spool, r.rows[number])
		if err != nil {
			return nil, err
		}
		w := &row{parsed, number}
		if r.claims(record, w, keys) {
			rows = append(rows, w)
		}
		if len(rows) > mostRows {
			return nil, &report.Error{Line: w.Line, Cause: fmt.Sprintf("over %d rows name the same payment or refund", mostRows)}
		}
	}
	return rows, nil
}

// claims reports whether a row is a record's, and notes the damage if it only may be.
func (r *run) claims(record names, w *row, keys func(*row) (id, reference string)) bool {
	id, reference := keys(w)
	switch {
	case same(reference, record.reference):
		return true
	case has(record.ids, id):
		// With its last digit lost, one payment's ID can be another's.
		return !r.mayBeCut(id) || len(reference) != len(record.reference)
	case reference != "" && reference == r.asNumber(record.reference):
		r.damagedIDs[w.number] = fmt.Sprintf("%q looks like the reference %q after a spreadsheet took it for a number", reference, record.reference)
	case reference == "" || len(reference) != len(record.reference):
		if whole := r.damagedFrom(record.ids, id); whole != "" {
			r.damagedIDs[w.number] = fmt.Sprintf("%q looks like the ID %q after a spreadsheet took it for a number", id, whole)
		}
	}
	return false
}

func same(a, b string) bool { return a != "" && strings.EqualFold(a, b) }

func has(ids []string, id string) bool {
	return slices.ContainsFunc(ids, func(known string) bool { return same(id, known) })
}
