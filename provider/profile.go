package provider

import (
	"net/http"
	"strconv"
)

// Profile is what a [Transport] must know of a provider's API.
type Profile struct {
	// Name is the provider's name in derived keys, such as "stripe". Describe its
	// key length and window in a downstream.Config.
	Name string
	// Classify says what kind of call a request is. It is not asked about GET, HEAD
	// and OPTIONS. Without it, every other request is [Keyed] if there is a SetKey,
	// and [Keyless] if not.
	Classify func(*http.Request) CallKind
	// SetKey puts the key into a [Keyed] request's header or body, in place of any
	// that is there, and returns the body to send.
	SetKey func(header http.Header, body []byte, key string) ([]byte, error)
	// Sort classifies the reply to a write. The default is [SortByStatus].
	Sort func(*Reply) Verdict
}

// CallKind says when a call may be sent again.
type CallKind uint8

const (
	// Keyless is a write that takes no key, and would act again. It is never resent
	// once it may have arrived.
	Keyless CallKind = iota
	// Keyed is a write that takes an idempotency key.
	Keyed
	// Transition is a write that takes no key and can act only once, such as
	// cancelling a payment. It may be resent after [Call.NotFound].
	Transition
	// Harmless moves no money and needs no operation, such as asking for a token.
	Harmless
)

// Reply is a provider's answer to a write.
type Reply struct {
	// Request is the call that was answered. Its body is spent.
	Request *http.Request
	Status  int
	Header  http.Header
	Body    []byte
}

// KeyInHeader is the [Profile.SetKey] of a provider that takes the key in a header.
func KeyInHeader(name string) func(http.Header, []byte, string) ([]byte, error) {
	name = http.CanonicalHeaderKey(name)
	return func(header http.Header, body []byte, key string) ([]byte, error) {
		header[name] = []string{key}
		return body, nil
	}
}

// SortByStatus reads a reply by HTTP's own meanings. A provider that reports a
// decline with 200 needs a Sort of its own.
func SortByStatus(reply *Reply) Verdict {
	v := Verdict{Outcome: Unknown, Code: strconv.Itoa(reply.Status)}
	status := reply.Status
	// These three leave open whether the call has run.
	unclear := status == http.StatusConflict || status == http.StatusRequestTimeout || status == http.StatusFailedDependency
	switch {
	case status == http.StatusAccepted:
		v.Outcome, v.Conclusive = InProgress, true
	case status/100 == 2:
		v.Outcome = Succeeded
	case status == http.StatusPaymentRequired:
		v.Outcome = Declined
	case status/100 == 4 && !unclear:
		v.Outcome, v.Retry = Rejected, status == http.StatusTooManyRequests
	}
	return v
}

// KindOf returns the kind of call that a [Transport] takes r for.
func (p *Profile) KindOf(r *http.Request) CallKind {
	switch {
	case r.Method == "", r.Method == http.MethodGet, r.Method == http.MethodHead, r.Method == http.MethodOptions:
		return Harmless
	case p.Classify != nil:
		return p.Classify(r)
	case p.SetKey != nil:
		return Keyed
	default:
		return Keyless
	}
}

func (p *Profile) classifyReply(reply *Reply) Verdict {
	if p.Sort == nil {
		return SortByStatus(reply)
	}
	v := p.Sort(reply)
	if v.Outcome == "" {
		v.Outcome = Unknown
	}
	return v
}
