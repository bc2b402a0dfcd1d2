package redisstore

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

var errFull = fmt.Errorf("redis: %w: the server has reached its maxmemory", store.ErrFull)

// Redis gives these errors before a script starts.
var (
	busyCodes     = []string{"BUSY", "LOADING", "TRYAGAIN", "MISCONF"}
	unusableCodes = []string{"CLUSTERDOWN", "MASTERDOWN", "NOREPLICAS", "READONLY"}
)

// errorCode returns the first word of an error reply, or nothing.
func errorCode(err error) string {
	reply, ok := errors.AsType[*rueidis.RedisError](err)
	if !ok {
		return ""
	}
	code, _, _ := strings.Cut(reply.Error(), " ")
	return code
}

// explain says of a client's error whether it proves that nothing was written.
// A failed dial has said so already.
func (s *Store) explain(err error) error {
	code := errorCode(err)
	if code == "READONLY" {
		// The name may lead to the new master by now.
		s.connector.hangUp(func(string) bool { return true })
	}
	switch {
	case code == "OOM":
		return errFull
	case slices.Contains(busyCodes, code):
		err = fmt.Errorf("%w: %w", store.ErrBusy, err)
	case slices.Contains(unusableCodes, code):
		err = batch.Unusable(err)
	case errors.Is(err, rueidis.ErrNoSlot):
		err = fmt.Errorf("%w: %w", store.ErrUnreachable, err)
	}
	// A refusal ends the calls under way, with errors that do not name it. And if it
	// cannot use the new master, a Sentinel client stays with the old one.
	if refused := s.connector.refusalWithin(3 * watchInterval); refused != nil && !errors.Is(err, ErrUnsafe) {
		if errors.Is(err, net.ErrClosed) {
			return fmt.Errorf("redis: %w", refused)
		}
		return fmt.Errorf("redis: %w; also, %w", refused, err)
	}
	return fmt.Errorf("redis: %w", err)
}
