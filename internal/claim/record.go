package claim

import (
	"encoding/binary"
	"fmt"
	"time"

	"github.com/idem/idem/internal/fingerprint"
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
	// Header is the holder's own encoding of whatever goes with the body.
	Header []byte
	Body   []byte
}

// record is the body of a request's store record. Its slices share the bytes
// that it was decoded from, and are never changed.
type record struct {
	phase Phase
	// resumable is the route's word at the time of the run. Marking a route
	// resumable later says nothing of the code that ran before.
	resumable bool
	// repeat says that an earlier run may have had an effect.
	repeat bool
	// firstSeen, in Unix milliseconds, is zero in the write that creates the
	// record, whose time it is.
	firstSeen int64
	subject   subject
	// unknownReason is why an operator should look, if one should.
	unknownReason string
	// actions is a JSON array of what operators did.
	actions []byte
	// pins has the fields of a pin for each operation that went through a provider.Transport.
	pins     []byte
	response Response
}

// The stored form is the format, the phase and the flags as a byte each;
// firstSeen and the status as varints; the subject, doubt, actions, pins and header,
// each after its length; and the body.
const recordFormat = 1

const (
	flagResumable = 1 << iota
	flagRepeat
)

func (r *record) encode() []byte {
	var flags byte
	if r.resumable {
		flags |= flagResumable
	}
	if r.repeat {
		flags |= flagRepeat
	}
	const framing = 24
	out := make([]byte, 0, framing+len(r.subject)+len(r.unknownReason)+len(r.actions)+len(r.pins)+len(r.response.Header)+len(r.response.Body))
	out = append(out, recordFormat, byte(r.phase), flags)
	out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(r.firstSeen)), uint64(r.response.Status))
	out = wire.Append(wire.Append(wire.Append(out, r.subject), r.unknownReason), r.actions)
	return append(wire.Append(wire.Append(out, r.pins), r.response.Header), r.response.Body...)
}

// decode reads stored into r. An absent record reads as a vacant one.
func (r *record) decode(stored *store.Record) error {
	data := stored.Body
	switch {
	case stored.Version == 0:
		*r = record{}
		return nil
	case len(data) < 3 || data[0] != recordFormat:
		return fmt.Errorf("%w: %s is encrypted, or is from a newer release of idem", store.ErrUnreadable, stored.Key)
	}
	r.phase, r.resumable, r.repeat = Phase(data[1]), data[2]&flagResumable != 0, data[2]&flagRepeat != 0

	fields := wire.Reader[[]byte]{Rest: data[3:]}
	if r.firstSeen = int64(fields.Uint()); r.firstSeen == 0 {
		r.firstSeen = stored.Updated.UnixMilli()
	}
	status := fields.Uint()
	r.subject, r.unknownReason, r.actions, r.pins = fields.Field(), string(fields.Field()), fields.Field(), fields.Field()
	r.response = Response{Status: int(status), Header: fields.Field()}
	r.response.Body = fields.Rest

	if fields.Err != nil || r.phase > Unknown || status > 999 || r.phase == Answered && status < 200 || len(r.subject) < identityAt {
		return fmt.Errorf("%w: %s is damaged", store.ErrUnreadable, stored.Key)
	}
	return nil
}

// decodeOwn reads back what this process has encoded.
func decodeOwn(body []byte, firstSeen int64) (r record) {
	_ = r.decode(&store.Record{Version: 1, Body: body, Updated: time.UnixMilli(firstSeen)}) // so it cannot fail
	return r
}

func (r *record) firstSeenTime() time.Time { return time.UnixMilli(r.firstSeen).UTC() }

// subject is what the first run was asked to do, and stays the same for all
// later ones: both fingerprints and the origin, then the identity and the target
// as fields. Only operators need those, so a replay never decodes them.
type subject []byte

const (
	sumAt      = len(fingerprint.Exact{})
	originAt   = sumAt + len(fingerprint.Sum{})
	identityAt = originAt + 64
)

func appendSubject(out []byte, candidate *candidate, origin string) subject {
	out = append(append(append(out, candidate.exact[:]...), candidate.sum[:]...), origin...)
	method, path := "", ""
	if r := candidate.Subject.Request; r != nil {
		const maxPath = 256
		method, path = r.Method, r.URL.Path[:min(len(r.URL.Path), maxPath)]
	}
	for _, field := range [...]string{candidate.Prefix, candidate.Caller, candidate.Namespace, candidate.Key, method, path} {
		out = wire.Append(out, field)
	}
	return out
}

func (s subject) exact() fingerprint.Exact { return fingerprint.Exact(s) }
func (s subject) sum() fingerprint.Sum     { return fingerprint.Sum(s[sumAt:]) }
func (s subject) origin() string           { return string(s[originAt:identityAt]) }

// describe returns the identity, and the method and path, which a job lacks.
func (s subject) describe() (id Identity, method, path string) {
	fields := wire.Reader[string]{Rest: string(s[identityAt:])}
	return Identity{fields.Field(), fields.Field(), fields.Field(), fields.Field()}, fields.Field(), fields.Field()
}
