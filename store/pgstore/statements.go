package pgstore

import (
	"fmt"

	"github.com/idem/idem/store/internal/batch"
)

const (
	timesAndLabels = "updated, due, expires, group_id, state, reference, provider_id"
	columns        = "version, " + timesAndLabels + ", body"
)

// columnsUpTo is [columns], but for a record whose body is over the limit in that parameter.
func columnsUpTo(limit string) string {
	over := "CASE WHEN octet_length(body) > " + limit + "::bigint THEN "
	return fmt.Sprintf("%s%d ELSE version END, %s, %[1]sNULL ELSE body END", over, batch.LeftOut, timesAndLabels)
}

// statements is the SQL that names one schema. The work itself is done by the
// functions that the migrations define.
type statements struct {
	read, write, create, update, list, schedule, lease, sweep string
	// pin and complete are for handlers' transactions.
	pin, complete string
}

func newStatements(schema string) statements {
	write := schema + ".write_records($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)"
	abort := func(state, reason string) string {
		return schema + ".abort_transaction('" + state + "', '" + reason + "')"
	}
	return statements{
		read:     readSQL(schema),
		write:    "SELECT head, " + columnsUpTo("$17") + " FROM " + write,
		create:   "INSERT INTO " + schema + ".records" + loneCreate,
		update:   "UPDATE " + schema + ".records" + loneUpdate,
		list:     "SELECT id, " + columns + " FROM " + schema + ".records",
		schedule: scheduleSQL(schema),
		lease:    leaseSQL(schema),
		sweep:    "SELECT " + schema + ".sweep_records($1, $2, $3)",

		// A COMMIT runs a held cursor's query, so none succeeds until it is closed.
		pin: "DECLARE " + pinCursor + " CURSOR WITH HOLD FOR SELECT " +
			abort(stateEarlyCommit, "idem commits this transaction when the handler returns"),
		complete: "SELECT CASE WHEN head IS NULL THEN updated ELSE " +
			abort(stateRefused, "the handler no longer holds its idem record") + " END FROM " + write,
	}
}
