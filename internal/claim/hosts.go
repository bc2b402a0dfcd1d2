package claim

import (
	"fmt"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/wire"
)

// rejected stands in for the host of an operation of which no call had an effect.
const rejected = "-"

// PinHost implements [downstream.Pinner]. On a resumable route it stores the host before the
// call goes there, since a crash may follow. On others the ending is soon enough.
func (c *Claim) PinHost(provider, operation, host string) (wasRejected bool, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := decodeOwn(c.body, c.firstSeen)
	earlier := running.pin(provider, operation, host)
	switch earlier {
	case host:
		return false, nil
	case "", rejected:
	default:
		return false, fmt.Errorf("%w: it went to %s, and now goes to %s", downstream.ErrOtherHost, earlier, host)
	}

	w := c.policy.write(c.key, &running, c.version, c.version)
	if c.policy.Resumable {
		stored, err := c.keeper.Store.Put(&c.detached, w)
		if err != nil {
			return false, fmt.Errorf("the call was not sent, because the store failed: %w", err)
		}
		if stored.Version != c.version {
			return false, ErrFenced
		}
	}
	c.setBody(w.Body)
	return earlier == rejected, nil
}

// Rejected implements [downstream.Pinner]. It is stored with the next write; if that never
// comes, a later run only takes more care than it needs to.
func (c *Claim) Rejected(provider, operation string) {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := decodeOwn(c.body, c.firstSeen)
	running.pin(provider, operation, rejected)
	c.setBody(running.encode())
}

func (c *Claim) setBody(body []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.body = body
}

// pin sets an operation's host, and returns the one that it had.
func (r *record) pin(provider, operation, host string) (earlier string) {
	name := provider + ":" + operation
	var hosts []byte
	for pins := (wire.Reader[[]byte]{Rest: r.hosts}); len(pins.Rest) > 0; {
		if pinnedName, pinned := pins.Field(), pins.Field(); string(pinnedName) == name {
			earlier = string(pinned)
		} else {
			hosts = wire.Append(wire.Append(hosts, pinnedName), pinned)
		}
	}
	r.hosts = wire.Append(wire.Append(hosts, name), host)
	return earlier
}
