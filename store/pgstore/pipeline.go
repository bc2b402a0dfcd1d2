package pgstore

import (
	"cmp"
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/idem/idem/store/internal/batch"
)

var (
	allBinary = []int16{pgtype.BinaryFormatCode}
	// buffers holds the *[]byte into which arguments are encoded.
	buffers = sync.Pool{New: func() any { return new([]byte) }}
)

// pipelineWrite sends a call of write_records between other statements, in one round
// trip. The first that fails skips the rest.
//
// It works one layer below [pgx.Batch], which grows a new buffer for each call's
// arguments: that took over a tenth more CPU for a batch of payments. Nor does a
// handler's connection then show the response to the application's tracer.
func pipelineWrite(ctx context.Context, conn *pgx.Conn, before []string, write query, after []string) error {
	var all pgconn.Batch
	for _, sql := range before {
		all.ExecParams(sql, nil, nil, nil, nil)
	}
	if err := queueWrite(ctx, conn, &all, write); err != nil {
		return err
	}
	for _, sql := range after {
		all.ExecParams(sql, nil, nil, nil, nil)
	}
	results := conn.PgConn().ExecBatch(ctx, &all)
	var readErr error
	for i := 0; results.NextResult(); i++ {
		if i == len(before) {
			readErr = write.read(pgx.RowsFromResultReader(conn.TypeMap(), results.ResultReader()))
		}
		_, _ = results.ResultReader().Close() // results has its error too
	}
	return cmp.Or(results.Close(), takeCancelledWait(conn.PgConn()), readErr)
}

func queueWrite(ctx context.Context, conn *pgx.Conn, all *pgconn.Batch, write query) error {
	buffer, _ := buffers.Get().(*[]byte)
	defer func() {
		if cap(*buffer) <= batch.MaxBytes {
			buffers.Put(buffer)
		}
	}()
	params, err := encode(conn.TypeMap(), write.args, buffer)
	if err != nil {
		return err
	}
	if !write.prepare || !isDirect(conn) {
		all.ExecParams(write.sql, params, writeTypes[:len(params)], allBinary, allBinary)
		return nil
	}
	prepared, err := conn.Prepare(ctx, write.sql, write.sql)
	if err == nil {
		all.ExecStatement(prepared, params, allBinary, allBinary)
	}
	return err
}

// encode returns arguments of [writeTypes] in binary, as parts of buffer.
func encode(types *pgtype.Map, args []any, buffer *[]byte) ([][]byte, error) {
	params := make([][]byte, len(args))
	*buffer = (*buffer)[:0]
	for i, arg := range args {
		grown, err := types.Encode(writeTypes[i], pgtype.BinaryFormatCode, arg, *buffer)
		if err != nil {
			return nil, err
		}
		if grown != nil { // it is nil for NULL
			params[i] = grown[len(*buffer):]
			*buffer = grown
		}
	}
	return params, nil
}
