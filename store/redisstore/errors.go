package redisstore

import (
	"errors"
	"fmt"
	"strings"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
)

var errFull = fmt.Errorf("redis: %w: the server has reached its maxmemory", store.ErrFull)

// refusals are the errors that Redis gives before a script starts.
var refusals = map[string]error{
	"BUSY":        store.ErrBusy,
	"LOADING":     store.ErrBusy,
	"TRYAGAIN":    store.ErrBusy,
	"MISCONF":     store.ErrBusy,
	"CLUSTERDOWN": store.ErrUnreachable,
	"MASTERDOWN":  store.ErrUnreachable,
	"NOREPLICAS":  store.ErrUnreachable,
	"READONLY":    store.ErrUnreachable,
}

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
		s.gate.hangUp(func(string) bool { return true })
	}
	if class := refusals[code]; class != nil {
		err = fmt.Errorf("%w: %w", class, err)
	} else if errors.Is(err, rueidis.ErrNoSlot) {
		err = fmt.Errorf("%w: %w", store.ErrUnreachable, err)
	}
	// If it cannot use the new master, a Sentinel client stays with the old one.
	if refused := s.gate.refusalWithin(3 * watchInterval); refused != nil && !errors.Is(err, ErrUnsafe) {
		return fmt.Errorf("redis: %w; also, %w", err, refused)
	}
	return fmt.Errorf("redis: %w", err)
}
