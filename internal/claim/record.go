package claim

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/idem/idem/internal/wire"
	"github.com/idem/idem/store"
)

// Phase is where a request stands. The numbers are stored.
type Phase uint8

// The phases of a request.
const (
	// Vacant: nothing that ran had an effect, so the next request starts afresh.
	Vacant Phase = iota
	// Running: a holder has the lease, or had it and died.
	Running
	// Answered: it is done, and its response is stored.
	Answered
	// Unreplayable: it is done, and there is no response to give.
	Unreplayable
	// Released: it may have had an effect, and the same request may run again.
	Released
	// Unknown: it ended, and nobody saw how.
	Unknown
)

// Response is what a repeat gets.
type Response struct {
	Status int
	// RPCStatus is the HTTP status that stands for the error of an RPC which travels in a 200. It is
	// zero for any other response.
	RPCStatus int
	// Header is the holder's own encoding of whatever goes with the body.
	Header []byte
	Body   []byte
}

// EffectiveStatus returns the status that says how the work went.
func (r *Response) EffectiveStatus() int { return cmp.Or(r.RPCStatus, r.Status) }

// record is the body of a request's store record. Its slices share the bytes
// that it was decoded from, and are never changed.
type record struct {
	phase Phase
	// resumable is the route's word at the time of the run. Marking a route
	// resumable later says nothing of the code that ran before.
	resumable bool
	// repeat says that an earlier run may have had an effect.
	repeat bool
	// replaceable says that every run so far was refused with no effect that idem could see, so
	// another request may take the key.
	replaceable bool
	// rolledBack says that the last run's transaction did not commit, though its response is stored.
	rolledBack bool
	// firstSeen, in Unix milliseconds, is zero in the write that creates the
	// record, whose time it is.
	firstSeen int64
	// created, in Unix microseconds, orders the record in lists. The store keeps it beside the body.
	created int64
	subject subject
	// unknownReason is why an operator should look, if one should.
	unknownReason string
	// actions is a JSON array of what operators did.
	actions []byte
	// effects is what an effect.Journal encoded.
	effects []byte
	// consumer ran the job last.
	consumer Consumer
	response Response
}

// The stored form is the format, the phase and the flags as a byte each; firstSeen and the status
// as varints; the subject, the unknown reason, the actions, the effects and the header, each after
// its length; and the body. Before the body, format 2 adds the RPC status and the consumer.
const recordFormat = 2

const (
	flagResumable = 1 << iota
	flagRepeat
	flagReplaceable
	flagRolledBack
)

func (r *record) flags() (flags byte) {
	if r.resumable {
		flags |= flagResumable
	}
	if r.repeat {
		flags |= flagRepeat
	}
	if r.replaceable {
		flags |= flagReplaceable
	}
	if r.rolledBack {
		flags |= flagRolledBack
	}
	return flags
}

func (r *record) encode() []byte {
	const framing = 28
	size := framing + len(r.subject) + len(r.unknownReason) + len(r.actions) + len(r.effects) +
		len(r.consumer.Name) + len(r.consumer.Position) + len(r.response.Header) + len(r.response.Body)
	out := append(make([]byte, 0, size), recordFormat, byte(r.phase), r.flags())
	out = binary.AppendUvarint(out, uint64(r.firstSeen))
	out = binary.AppendUvarint(out, uint64(r.response.Status))
	out = wire.Append(out, r.subject)
	out = wire.Append(out, r.unknownReason)
	out = wire.Append(out, r.actions)
	out = wire.Append(out, r.effects)
	out = wire.Append(out, r.response.Header)
	out = binary.AppendUvarint(out, uint64(r.response.RPCStatus))
	out = binary.AppendUvarint(out, r.consumer.Process)
	out = wire.Append(out, r.consumer.Name)
	out = wire.Append(out, r.consumer.Position)
	return append(out, r.response.Body...)
}

// decode reads stored into r, which must be new. An absent record reads as a vacant one.
func (r *record) decode(stored *store.Record) error {
	if stored.Version == 0 {
		return nil
	}
	if len(stored.Body) < 3 || stored.Body[0] < 1 || stored.Body[0] > recordFormat {
		return fmt.Errorf("%w: %s is encrypted, or is from a newer release of idem", store.ErrUnreadable, stored.Key)
	}
	if !r.decodeBody(stored.Body) {
		return fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, stored.Key)
	}
	r.firstSeen = cmp.Or(r.firstSeen, stored.Updated.UnixMilli())
	r.created = r.firstSeen * 1000
	if !stored.Created.IsZero() {
		r.created = stored.Created.UnixMicro()
	}
	return nil
}

// decodeOwn reads back what this process has encoded.
func decodeOwn(body []byte, firstSeen, created int64) (r record) {
	r.decodeBody(body)
	r.firstSeen = cmp.Or(r.firstSeen, firstSeen)
	r.created = created
	return r
}

// decodeBody reads a body in a known format, and reports whether it is whole.
func (r *record) decodeBody(data []byte) bool {
	r.phase = Phase(data[1])
	r.resumable = data[2]&flagResumable != 0
	r.repeat = data[2]&flagRepeat != 0
	r.replaceable = data[2]&flagReplaceable != 0
	r.rolledBack = data[2]&flagRolledBack != 0

	fields := wire.Reader[[]byte]{Rest: data[3:]}
	r.firstSeen = int64(fields.Uint())
	status := fields.Uint()
	r.subject = fields.Field()
	r.unknownReason = string(fields.Field())
	r.actions = fields.Field()
	r.effects = fields.Field()
	r.response.Header = fields.Field()
	var rpcStatus uint64
	if data[0] > 1 {
		rpcStatus = fields.Uint()
		r.consumer.Process = fields.Uint()
		r.consumer.Name = string(fields.Field())
		r.consumer.Position = string(fields.Field())
	}
	r.response.Status, r.response.RPCStatus = int(status), int(rpcStatus)
	r.response.Body = fields.Rest

	return fields.Err == nil && r.phase <= Unknown && max(status, rpcStatus) <= 999 &&
		(r.phase != Answered || status >= 200) && len(r.subject) >= identityAt
}

// done reports whether the request will never run again.
func (p Phase) done() bool { return p == Answered || p == Unreplayable }

func (r *record) firstSeenTime() time.Time { return time.UnixMilli(r.firstSeen).UTC() }
