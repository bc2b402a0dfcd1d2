package claim

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/idem/idem/internal/effect"
	"github.com/idem/idem/internal/operator"
	"github.com/idem/idem/internal/wire"
	"github.com/idem/idem/store"
)

// CallKind is the kind of the records of calls that went through the outbound proxy.
const CallKind store.Kind = "call"

// CallTTL lets a job that runs once a year find last year's call.
const CallTTL = 400 * 24 * time.Hour

// The values of a call's Status label, besides statusUnknown.
const (
	statusInProgress = "in_progress"
	statusSucceeded  = "succeeded"
	statusDeclined   = "declined"
	statusRejected   = "rejected"
)

// Call is what a [Request] has besides its identity if it is a call to a provider.
type Call struct {
	// Origin is the first part of the call's name.
	Origin string
	// OfRequest says that the origin may be a guarded request's, of which the call is then an effect.
	OfRequest bool
	// Credentials are digests that stand for the call's credential. The first is stored, and a repeat
	// must have that one.
	Credentials []string
	// Trusted says that the credential is the account's own, which may repeat any call.
	Trusted bool
}

// testSuffix cannot be part of an account's name.
const testSuffix = "@test"

// InTestMode returns the name under which an account's calls with test credentials are kept.
func InTestMode(account string) string { return account + testSuffix }

// CallIdentity returns the identity of the call with this name. The account's name has no slash, and
// subaccount is empty unless the call is made for another account than the credential's.
func CallIdentity(prefix, account, subaccount, provider, name string) Identity {
	if subaccount != "" {
		account += "/" + subaccount
	}
	return Identity{Prefix: prefix, Caller: account, Namespace: provider, Key: name}
}

func accountOf(caller string) string {
	account, _, _ := strings.Cut(caller, "/")
	return strings.TrimSuffix(account, testSuffix)
}

// splitCallName returns the two parts of ORIGIN:OPERATION. Only an origin can have a colon of its own.
func splitCallName(name string) (origin, operation string) {
	at := strings.LastIndexByte(name, ':')
	return name[:max(at, 0)], name[at+1:]
}

// mayRepeat reports whether the call has a credential that may learn of, or resend, the recorded one.
func (c *Call) mayRepeat(first *record) bool {
	return c == nil || c.Trusted || slices.Contains(c.Credentials, first.subject.details().credential)
}

// locate is [Identity.locate] for a request that may be a call.
func (r *Request) locate() (store.Key, string) {
	if r.Call == nil {
		return r.Identity.locate()
	}
	origin := r.origin(nil)
	return store.Key{Kind: CallKind, ID: callPrefix(r.Call.Origin) + origin[:32]}, origin
}

const callPrefixLength = 24

// callPrefix starts the ID of every call of an origin, so that they can be listed with no second index.
func callPrefix(origin string) string {
	digest := sha256.Sum256([]byte(origin))
	return hex.EncodeToString(digest[:callPrefixLength/2])
}

// callsKey names the record which says that the origin with this prefix has calls. The guard can
// afford to read one record before it releases a request, but on some stores not a list.
func callsKey(prefix string) store.Key {
	return store.Key{Kind: EffectsKind, ID: prefix + "-calls"}
}

// putClaim stores a claim. That of a request's call also becomes an effect of the request, in the
// same commit where the store can do that.
func (m *Manager) putClaim(ctx context.Context, claim store.Write, request *Request) (store.Result, error) {
	if request.Call == nil || !request.Call.OfRequest {
		return m.Store.Put(ctx, claim)
	}
	mark := store.Write{Key: callsKey(claim.ID[:callPrefixLength]), Version: store.NewVersion(), TTL: max(request.Policy.TTL, DefaultTTL)}
	if db, ok := m.Store.(store.Database); ok {
		return db.Commit(ctx, claim, mark)
	}
	stored, err := m.Store.Put(ctx, mark)
	if err == nil && stored.Version != mark.Version {
		// The guard goes by the record's time. If another call renews it first, that serves as well.
		mark.Expect = stored.Version
		_, err = m.Store.Put(ctx, mark)
	}
	if err != nil {
		return store.Result{}, err
	}
	return m.Store.Put(ctx, claim)
}

// hasCalls reports whether the request with this origin has made a call through the outbound proxy.
func hasCalls(ctx context.Context, st store.Store, origin string, firstSeen time.Time) (bool, error) {
	stored, err := st.Get(ctx, callsKey(callPrefix(origin)))
	return err == nil && stored.Found() && !isFromExpiredRequest(&stored, firstSeen), err
}

// listCalls returns those calls as effects. One whose record has gone or cannot be read has no name.
func listCalls(ctx context.Context, st store.Store, origin string, firstSeen time.Time) (calls []effect.Effect, err error) {
	called, err := hasCalls(ctx, st, origin, firstSeen)
	if !called {
		return nil, err
	}
	for stored, err := range store.All(ctx, st, store.Query{Kind: CallKind, IDPrefix: callPrefix(origin)}) {
		if err != nil && !errors.Is(err, store.ErrUnreadable) {
			return nil, err
		}
		var r record
		if err == nil && r.decode(&stored) == nil {
			d := r.subject.details()
			_, operation := splitCallName(d.Key)
			calls = append(calls, effect.Effect{Kind: effect.Call, Provider: d.Namespace, Name: operation})
		}
	}
	if calls == nil {
		calls = []effect.Effect{{Kind: effect.Call}}
	}
	return calls, nil
}

// CallHeader encodes the [Response.Header] of a call: its outcome, and then the provider's header.
func CallHeader(outcome string, header http.Header) []byte {
	out := wire.Append(make([]byte, 0, 64*(1+len(header))), outcome)
	out = binary.AppendUvarint(out, uint64(len(header)))
	for name, values := range header {
		out = wire.AppendList(wire.Append(out, name), values)
	}
	return out
}

// RestoreCall adds a stored reply's header to header, and returns the call's outcome.
func (r *Repeat) RestoreCall(header http.Header) (outcome string) {
	fields := wire.Reader[string]{Rest: string(r.Response.Header)}
	outcome = fields.Field()
	for names := fields.Uint(); names > 0 && fields.Err == nil; names-- {
		name := fields.Field()
		for values := fields.Uint(); values > 0 && fields.Err == nil; values-- {
			header[name] = append(header[name], fields.Field())
		}
	}
	return resolvedOutcome(r.Resolved, outcome)
}

// resolvedOutcome lets an operator's finding replace the provider's word.
func resolvedOutcome(finding operator.Finding, outcome string) string {
	switch finding {
	case operator.Succeeded:
		return statusSucceeded
	case operator.Failed:
		return statusDeclined
	default:
		return outcome
	}
}

// callStatus is [record.status] in the words that a call has.
func (r *record) callStatus() string {
	switch r.status() {
	case statusRunning:
		return statusInProgress
	case statusUnknown:
		return statusUnknown
	case statusReleased:
		return statusRejected
	}
	_, finding, _ := r.readActions() // Damaged actions make the record unreadable elsewhere.
	fields := wire.Reader[string]{Rest: string(r.response.Header)}
	return resolvedOutcome(finding, fields.Field())
}
