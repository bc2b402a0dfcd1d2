package pgstore

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

// PostgreSQL's SQLSTATE codes, and idem's own.
const (
	stateReadOnly    = "25006"
	classLogin       = "28"
	stateNoCursor    = "34000"
	stateNoDatabase  = "3D000"
	stateNoPrivilege = "42501"
	stateDeadlock    = "40P01"
	stateDiskFull    = "53100"
	classLimit       = "54"
	stateLockTimeout = "55P03"
	stateCanceled    = "57014"
	stateRefused     = "ID001"
	stateEarlyCommit = "ID002"
)

var errReadOnly = errors.New("the server is read-only: it is a standby, or default_transaction_read_only is on")

// classify wraps the store error that fits the failure of a statement that was
// sent. Only an ERROR rules out a commit: after a FATAL, a PANIC or silence the
// write may be on disk.
func classify(err error) error {
	state := sqlState(err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("PostgreSQL did not answer in time: %w", err)
	case lockedOut(err), state == stateCanceled:
		return fmt.Errorf("%w: %w", store.ErrBusy, err)
	case state == stateReadOnly:
		return fmt.Errorf("%w: %w", store.ErrBusy, errReadOnly)
	case state == stateDiskFull:
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	case strings.HasPrefix(state, classLimit):
		return fmt.Errorf("%w: %w", store.ErrInvalid, err)
	}
	return fmt.Errorf("PostgreSQL: %w", err)
}

// loginRefusal returns the server's refusal of a login, if err has one. pgx lists it
// after every earlier try, such as the one with TLS.
func loginRefusal(err error) error {
	e, ok := errors.AsType[*pgconn.PgError](err)
	if !ok || !strings.HasPrefix(e.Code, classLogin) && e.Code != stateNoDatabase {
		return nil
	}
	return batch.Unusable(fmt.Errorf("PostgreSQL refused the login: %w: check the URL's user, password and database", e))
}

// lockedOut reports whether a transaction was rolled back because another held
// one of its rows.
func lockedOut(err error) bool {
	state := sqlState(err)
	return state == stateLockTimeout || state == stateDeadlock
}

// sqlState returns the code of the ERROR that rolled a statement back, if any.
func sqlState(err error) string {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.SeverityUnlocalized == "ERROR" {
		return e.Code
	}
	return ""
}
