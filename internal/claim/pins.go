package claim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/wire"
)

// pin is what the record knows of one operation at a provider, from run to run.
type pin struct {
	provider, operation, host, digest string
	fate                              string
}

// The fates are stored.
const (
	fateOpen     = "open"
	fateSettled  = "settled"
	fateRejected = "rejected"
)

func (p *pin) fields() [5]*string {
	return [...]*string{&p.provider, &p.operation, &p.host, &p.digest, &p.fate}
}

func (r *record) readPins() (pins []pin) {
	for fields := (wire.Reader[string]{Rest: string(r.pins)}); fields.Rest != ""; {
		var p pin
		for _, field := range p.fields() {
			*field = fields.Field()
		}
		pins = append(pins, p)
	}
	return pins
}

func (r *record) setPins(pins []pin) {
	r.pins = nil
	for i := range pins {
		for _, field := range pins[i].fields() {
			r.pins = wire.Append(r.pins, *field)
		}
	}
}

// openPins describes the operations, of any run, on which no verdict has come.
func (r *record) openPins() string {
	var doubts []string
	for _, p := range r.readPins() {
		if p.fate == fateOpen {
			doubts = append(doubts, p.provider+" "+p.operation+": an earlier run sent it, and saw no verdict")
		}
	}
	return strings.Join(doubts, "; ")
}

// Pin implements [downstream.Pinner]. On a resumable route it stores the pin before the call
// leaves, since a crash may follow. On others the completion is soon enough.
func (c *Claim) Pin(provider, operation, host, digest string) (wasRejected bool, err error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := decodeOwn(c.body, c.firstSeen)
	pins, next := running.readPins(), pin{provider, operation, host, digest, fateOpen}
	switch i := slices.IndexFunc(pins, func(p pin) bool { return p.provider == provider && p.operation == operation }); {
	case i < 0:
		pins = append(pins, next)
	case pins[i].fate == fateRejected:
		pins[i], wasRejected = next, true
	case pins[i].host != host:
		return false, fmt.Errorf("%w: it went to %s, and now goes to %s", downstream.ErrOtherHost, pins[i].host, host)
	case pins[i].digest != digest:
		return false, downstream.ErrChanged
	default:
		return false, nil
	}

	running.setPins(pins)
	w := c.policy.write(c.key, &running, c.version, c.version)
	if c.policy.Resumable {
		stored, err := c.manager.Store.Put(&c.detached, w)
		if err != nil {
			return false, fmt.Errorf("the call was not sent, because the store failed: %w", err)
		}
		if stored.Version != c.version {
			return false, ErrFenced
		}
	}
	c.setBody(w.Body)
	return wasRejected, nil
}

// Settle implements [downstream.Pinner]. It is stored with the next write; if that never comes,
// a later run only takes more care than it needs to.
func (c *Claim) Settle(provider, operation string, rejected bool) {
	c.writing.Lock()
	defer c.writing.Unlock()
	running := decodeOwn(c.body, c.firstSeen)
	pins := running.readPins()
	for i, p := range pins {
		if p.operation == operation && (provider == "" || p.provider == provider) {
			if pins[i].fate = fateSettled; rejected {
				pins[i].fate = fateRejected
			}
		}
	}
	running.setPins(pins)
	c.setBody(running.encode())
}

func (c *Claim) setBody(body []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.body = body
}
