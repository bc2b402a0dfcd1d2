package batch

import (
	"context"
	"errors"
	"fmt"

	"github.com/idem/idem/store"
)

// ErrRolledBack is wrapped by an [Apply] that wrote nothing, when one call may
// be to blame. The batch is then tried in halves, until that call fails alone.
var ErrRolledBack = errors.New("rolled back")

var (
	errQueueFull = fmt.Errorf("%w: too many calls are waiting", store.ErrBusy)
	errWaited    = fmt.Errorf("%w: a call waited %v for its turn", store.ErrBusy, maxWait)
	errSplit     = fmt.Errorf("%w: a write was rolled back with others for %v", store.ErrBusy, maxSplit)
)

// Withdrawn is the error of a write whose ctx ended before it was tried.
func Withdrawn(ctx context.Context) error {
	return fmt.Errorf("%w: the caller stopped waiting: %w", store.ErrBusy, ctx.Err())
}

// Unusable is the error of a server that answered, and cannot serve the store.
// It is a [store.ErrUnreachable], but reads as its cause.
func Unusable(cause error) error { return unusableError{cause} }

type unusableError struct{ error }

func (e unusableError) Unwrap() []error { return []error{e.error, store.ErrUnreachable} }
