package pgstore

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/idem/idem/store"
)

const (
	recordsTable  = "records"
	requestsTable = "request_records"

	// requestKeySize is the bytes of a request's ID, which is written in lower-case hex.
	requestKeySize = 20
	hexDigits      = "0123456789abcdef"
)

// table is one of the two tables, with the statements that differ between them.
type table struct {
	// name has the schema.
	name string
	// These are for one record, and take its key last.
	get, create, update, rewrite string
	sweep                        string
}

func newTable(schema, name string) table {
	t := table{name: schema + "." + name, sweep: "SELECT " + schema + ".sweep_" + name + "($1, $2, $3)"}
	keyColumns := "key"
	keyFrom := func(n int) string { return fmt.Sprintf("$%d", n) }
	if name == recordsTable {
		keyColumns = "kind, id"
		keyFrom = func(n int) string { return fmt.Sprintf("$%d, $%d", n, n+1) }
	}
	t.get = fmt.Sprintf(getSQL, t.name, keyColumns, keyFrom(1))
	t.create = fmt.Sprintf(createSQL, t.name, keyColumns, keyFrom(16))
	t.update = fmt.Sprintf(updateSQL, t.name, keyColumns, keyFrom(17))
	t.rewrite = fmt.Sprintf(rewriteSQL, t.name, keyColumns, keyFrom(15))
	return t
}

// isRequest reports whether a record belongs in the table of requests. The guard
// makes no other IDs, but one of another form is kept among the other records.
func isRequest(key store.Key) bool {
	return key.Kind == store.KindRequest && len(key.ID) == 2*requestKeySize && strings.TrimLeft(key.ID, hexDigits) == ""
}

// locate returns the table of a record, and the values of its key there.
func (s *Store) locate(key store.Key) (*table, []any) {
	if isRequest(key) {
		return &s.requests, []any{leadingBytes(key.ID)}
	}
	return &s.records, []any{string(key.Kind), key.ID}
}

// leadingBytes returns the bytes that the lower-case hex digits at the start of text spell.
func leadingBytes(text string) []byte {
	digits := len(text) - len(strings.TrimLeft(text, hexDigits))
	decoded, _ := hex.DecodeString(text[:digits-digits%2]) // they are all digits
	return decoded
}
