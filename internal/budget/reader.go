package budget

import (
	"errors"
	"io"
)

// ErrUsedUp ends a [Share.Meter] whose bytes do not fit.
var ErrUsedUp = errors.New("the memory budget is used up")

// Meter returns a reader that adds r's bytes to the share as they arrive, once for each
// copy that will be made of them.
func (s *Share) Meter(r io.Reader, copies int) io.Reader { return meter{r, s, copies} }

type meter struct {
	io.Reader
	share  *Share
	copies int
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if n > 0 && !m.share.Take(m.copies*n) {
		return n, ErrUsedUp
	}
	return n, err
}
