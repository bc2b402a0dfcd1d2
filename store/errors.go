package store

import "errors"

// A store wraps one of these only when it knows that the write did not happen
// and never will. Any other error leaves that open.
var (
	ErrInvalid     = errors.New("invalid store call")
	ErrFull        = errors.New("the store is full")
	ErrBusy        = errors.New("the store is locked or overloaded")
	ErrUnreachable = errors.New("the store cannot be reached")
	ErrClosed      = errors.New("the store is closed")
	// ErrUnreadable means that a record is damaged, needs a key that is not
	// given, or is from a newer release.
	ErrUnreadable = errors.New("a stored record cannot be read")
)

// ErrOutdated means that a store needs a migration, and was opened by a caller that may not make one.
var ErrOutdated = errors.New("the store is from an earlier release")

// NotWritten reports whether err proves that a write did not happen.
func NotWritten(err error) bool {
	return errors.Is(err, ErrInvalid) || errors.Is(err, ErrFull) || errors.Is(err, ErrBusy) ||
		errors.Is(err, ErrUnreachable) || errors.Is(err, ErrClosed) || errors.Is(err, ErrUnreadable)
}
