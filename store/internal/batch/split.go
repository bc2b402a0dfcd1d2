package batch

import (
	"errors"
	"time"

	"github.com/idem/idem/store"
)

// maxSplit is how long after a batch began a part of it may still be tried. Where
// every part fails slowly, as under a table lock, trying them all takes minutes.
const maxSplit = 3 * time.Second

// commit applies calls, and finishes each as soon as its outcome is known. Large
// parts go first, so that the search for a bad call does not hold up the rest.
func (b *Batcher) commit(calls []*Call) {
	began := time.Now()
	for parts := [][]*Call{calls}; len(parts) > 0; {
		part := parts[0]
		parts = parts[1:]
		err := b.apply(part)
		if half := len(part) / 2; half > 0 && errors.Is(err, ErrRolledBack) {
			parts = append(parts, part[:half], part[half:])
		} else {
			finishAll(part, err)
		}
		if len(parts) > 0 && time.Since(began) >= maxSplit {
			for _, part := range parts {
				finishAll(part, errSplit)
			}
			return
		}
	}
}

func finishAll(calls []*Call, err error) {
	for _, c := range calls {
		c.err = err
		if err != nil {
			c.Result = store.Result{}
		}
		c.finish()
	}
}
