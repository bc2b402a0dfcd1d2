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

// ErrNoStore means that nothing has been set up at a location, and that the caller may not do so.
var ErrNoStore = errors.New("there is no store")

// NotWritten reports whether err proves that a write did not happen.
func NotWritten(err error) bool {
	return errors.Is(err, ErrInvalid) || errors.Is(err, ErrFull) || errors.Is(err, ErrBusy) ||
		errors.Is(err, ErrUnreachable) || errors.Is(err, ErrClosed) || errors.Is(err, ErrUnreadable)
}
