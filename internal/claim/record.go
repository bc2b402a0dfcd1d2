package claim

import (
	"encoding/binary"
	"errors"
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
	// Header alternates names and values.
	Header []string
	Body   []byte
}

// record is the body of a request's store record.
type record struct {
	phase Phase
	// resumable is the route's word at the time of the run. Marking a route
	// resumable later says nothing of the code that ran before.
	resumable bool
	// repeat says that an earlier run may have had an effect.
	repeat bool
	// firstSeen is zero in the write that creates the record, whose time it is.
	firstSeen   time.Time
	fingerprint fingerprint.Sum
	origin      string
	identity    Identity
	// target tells an operator what was asked for.
	target string
	// doubt is why an operator should look, if one should.
	doubt string
	// actions is a JSON array of what operators did.
	actions  string
	response Response
}

// recordFormat starts every record. Then come the head, as one field of fields,
// and the response body.
const recordFormat = 1

const (
	flagResumable = 1 << iota
	flagRepeat
)

// ErrUnreadable means that a stored record is damaged, or from a newer release.
var ErrUnreadable = errors.New("the stored record cannot be read")

func (r *record) encode() []byte {
	var flags, firstSeen uint64
	if r.resumable {
		flags |= flagResumable
	}
	if r.repeat {
		flags |= flagRepeat
	}
	if !r.firstSeen.IsZero() {
		firstSeen = uint64(r.firstSeen.UnixMilli())
	}

	head := make([]byte, 0, 1024)
	for _, n := range [...]uint64{uint64(r.phase), flags, firstSeen, uint64(r.response.Status)} {
		head = binary.AppendUvarint(head, n)
	}
	head = wire.Append(head, r.fingerprint[:])
	for _, text := range r.texts() {
		head = wire.Append(head, *text)
	}
	head = binary.AppendUvarint(head, uint64(len(r.response.Header)))
	for _, text := range r.response.Header {
		head = wire.Append(head, text)
	}

	out := make([]byte, 0, 1+binary.MaxVarintLen32+len(head)+len(r.response.Body))
	return append(wire.Append(append(out, recordFormat), head), r.response.Body...)
}

// texts lists the text fields in their stored order.
func (r *record) texts() [8]*string {
	id := &r.identity
	return [...]*string{&r.origin, &id.Prefix, &id.Caller, &id.Namespace, &id.Key, &r.target, &r.doubt, &r.actions}
}

// decode reads stored into r. The response body stays shared with the store.
func (r *record) decode(stored *store.Record) error {
	data := stored.Body
	if len(data) == 0 || data[0] != recordFormat {
		return fmt.Errorf("%w: %s is encrypted, or is from a newer release of idem", ErrUnreadable, stored.Key)
	}
	headSize, n := binary.Uvarint(data[1:])
	if n <= 0 || headSize > uint64(len(data)-1-n) {
		return fmt.Errorf("%w: %s is cut short", ErrUnreadable, stored.Key)
	}
	data = data[1+n:]
	head := wire.Reader{Rest: string(data[:headSize])}

	phase, flags, firstSeen, status := head.Uint(), head.Uint(), head.Uint(), head.Uint()
	r.phase, r.resumable, r.repeat = Phase(phase), flags&flagResumable != 0, flags&flagRepeat != 0
	if r.firstSeen = stored.Updated; firstSeen != 0 {
		r.firstSeen = time.UnixMilli(int64(firstSeen))
	}
	sum := head.Field()
	copy(r.fingerprint[:], sum)
	for _, text := range r.texts() {
		*text = head.Field()
	}
	r.response = Response{Status: int(status), Header: make([]string, head.Len()), Body: data[headSize:]}
	for i := range r.response.Header {
		r.response.Header[i] = head.Field()
	}

	if head.Err != nil || phase > uint64(Unknown) || status > 999 || len(sum) != len(r.fingerprint) || len(r.response.Header)%2 != 0 {
		return fmt.Errorf("%w: %s is damaged", ErrUnreadable, stored.Key)
	}
	return nil
}
