package idem

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/internal/rpc"
)

// Route is the settings of one operation. The zero value requires a key and
// never runs a request twice.
type Route struct {
	// Optional lets a request without a key through, unguarded.
	Optional bool
	// Mode, if set, takes the place of [Config.Mode].
	Mode Mode
	// KeyField names a JSON member, a form field or a protobuf field that may carry the key, besides
	// the header. A path such as "metadata.key" names one inside another. A compressed body needs
	// the header. A request with two keys that differ gets 400.
	KeyField string
	// Anonymous lets guests in: the key alone is the identity, so it must be random, with 32
	// characters or more. Whoever has the key and the whole request gets the response, unless the first
	// run had a caller and this is another. It is not for logins, since a replay sets no cookie.
	//
	// A request is a guest's if [Config.Caller] returns no ID, an ordinary error or a 401. All of
	// its body counts in the fingerprint, and all guests share one [Quota].
	Anonymous bool

	// Resumable lets a retry run the handler again after a crash, a timeout or a
	// 5xx. It is your word that each effect of the handler is keyed downstream,
	// with parameters that do not change between runs, or is in the store's
	// transaction.
	Resumable bool
	// Providers names the providers that the handler calls. Once the shortest of
	// their windows has passed, no second run starts. Without it the run starts,
	// and [DownstreamKey] refuses the keys that are too old.
	Providers []string

	// Namespace gives the route its own keys. Without one, a key that was used
	// on another route gets 422. It is part of every downstream key, so changing
	// it makes old keys new.
	Namespace string

	// ClaimTTL is the lease on a running request: how long after a crash the
	// request still counts as running. It is renewed while the handler runs.
	ClaimTTL time.Duration
	// ResponseTTL is how long a finished request is replayed. It never shortens
	// an unfinished one. A request is kept for at least 45 days if it ended in a stored 5xx, was
	// released after a possible effect, or was resolved by an operator.
	ResponseTTL time.Duration
	// Timeout is when the handler's context ends and renewals stop. After it, only a 2xx or 3xx is
	// stored, because an error may be no more than the handler's report of the timeout.
	Timeout time.Duration
	// Wait is how long a duplicate of a running request waits for its result,
	// before it gets 409. [NoWait] overrides a wait in [Config].
	Wait time.Duration

	// ReleaseOn lists the error statuses that the handler gives only before it
	// has any effect, such as 400, besides 401, 403, 408, 425 and 429. They are
	// not stored unless idem saw an effect, so a retry runs.
	ReleaseOn []int

	// Fingerprint chooses what must be equal in a retry.
	Fingerprint Fingerprint
	// FingerprintFunc, if set, returns the bytes that stand for a request's body in
	// its fingerprint, for a format in which one meaning has several encodings. It
	// must neither change nor keep body. After an error the body stands for itself.
	//
	// The default compares protobuf messages by their meaning, if the path names a
	// method whose generated code is in this program.
	FingerprintFunc func(r *http.Request, body []byte) ([]byte, error)
}

// Fingerprint narrows or widens what must be equal for a request to count as a
// retry. By default that is the method, host name, path, query, media type and
// all of the body.
//
// A path such as "metadata.order" names a JSON member at any depth, through
// arrays, or the form field metadata[order]. A retry whose bytes are unchanged still
// matches after these lists have changed.
//
// JSON, forms and multipart bodies are compared by meaning. A body is compared byte for
// byte if it does not parse, is compressed, is not UTF-8, has over 10,000 form fields, or
// could be read in two ways, as when JSON repeats a name.
type Fingerprint struct {
	// Include lists the only body fields that count, in any letter case. If a
	// body has none of them, all of it counts.
	Include []string
	// Exclude lists body fields that do not count, such as a client's timestamp.
	Exclude []string
	// IncludeQuery and ExcludeQuery do the same for the query.
	IncludeQuery, ExcludeQuery []string
	// Headers lists request headers that count too.
	Headers []string
}

// NoWait is the Wait of a route that answers a duplicate at once.
const NoWait time.Duration = math.MinInt64

const shortestLease = 100 * time.Millisecond

// route is a Route with its defaults filled in, checked and ready for use.
type route struct {
	Route
	// pattern is the route's key in [Config.Routes], if it has one.
	pattern string
	policy  claim.Policy
	rules   fingerprint.Rules
	// keyField is nil if only a header can carry the key.
	keyField fingerprint.Path
}

func (g *Guard) compile(r Route) (*route, *SettingError) {
	r.Mode = cmp.Or(r.Mode, g.config.Mode)
	r.ClaimTTL = cmp.Or(r.ClaimTTL, g.config.ClaimTTL)
	r.ResponseTTL = cmp.Or(r.ResponseTTL, g.config.ResponseTTL)
	r.Timeout = cmp.Or(r.Timeout, g.config.Timeout)
	r.Wait = cmp.Or(r.Wait, g.config.Wait)
	if r.Providers == nil {
		r.Providers = g.config.Providers
	}
	if r.ReleaseOn == nil {
		r.ReleaseOn = g.config.ReleaseOn
	}
	r.ReleaseOn = slices.Clone(r.ReleaseOn)
	switch {
	case r.Mode > Observe:
		return nil, wrong("Mode", "is not Enforce or Observe")
	case r.Anonymous && len(r.Fingerprint.Include)+len(r.Fingerprint.Exclude) > 0:
		return nil, wrong("Fingerprint", "cannot leave out any of the body on an anonymous route, where the body helps to keep guests apart")
	case r.ClaimTTL < shortestLease:
		return nil, wrong("ClaimTTL", fmt.Sprintf("is %s, and must be at least %s", r.ClaimTTL, shortestLease))
	case r.ResponseTTL < shortestLease:
		return nil, wrong("ResponseTTL", fmt.Sprintf("is %s, and must be at least %s", r.ResponseTTL, shortestLease))
	case r.Timeout < time.Millisecond:
		return nil, wrong("Timeout", fmt.Sprintf("is %s, and must be at least 1ms", r.Timeout))
	case r.Wait < 0 && r.Wait != NoWait:
		return nil, wrong("Wait", "is negative")
	case slices.ContainsFunc(r.ReleaseOn, func(status int) bool { return status < 400 || status > 599 }):
		return nil, wrong("ReleaseOn", "must list statuses from 400 to 599")
	}

	rules, err := fingerprint.Compile(fingerprint.Fields(r.Fingerprint))
	if err != nil {
		return nil, wrong("Fingerprint", "is wrong: "+err.Error())
	}
	rules.Canonical = r.FingerprintFunc
	if rules.Canonical == nil {
		rules.Canonical = rpc.Canonical
	}
	policy := claim.Policy{
		Resumable: r.Resumable, Lease: r.ClaimTTL, Timeout: r.Timeout, TTL: r.ResponseTTL, Wait: r.Wait,
		RerunWithin: downstream.Forever, ShareOriginWithin: downstream.Forever,
	}
	if r.Mode == Observe {
		policy.Observe = true
		policy.Wait = NoWait
	}
	if r.Providers == nil {
		shortest, _ := g.manager.Deriver.Limits("paypal")
		policy.ShareOriginWithin = shortest.ResendAllWithin()
	}
	for _, name := range r.Providers {
		limits, described := g.manager.Deriver.Limits(name)
		if !described {
			return nil, wrong("Providers", fmt.Sprintf("names %q, whose window is not known; describe it, or use stripe, adyen, paypal, square or flutterwave", name))
		}
		policy.RerunWithin = min(policy.RerunWithin, limits.ResendAllWithin())
	}
	compiled := &route{Route: r, rules: rules, policy: policy}
	if r.KeyField != "" {
		compiled.keyField, err = fingerprint.ParsePath(r.KeyField)
		if err != nil {
			return nil, wrong("KeyField", "is wrong: "+err.Error())
		}
	}
	return compiled, nil
}

// treatsKeysLike reports whether a keyed request fares the same on both routes.
func (r *route) treatsKeysLike(other *route) bool {
	a, b := r.Route, other.Route
	sameFunc := reflect.ValueOf(a.FingerprintFunc).Pointer() == reflect.ValueOf(b.FingerprintFunc).Pointer()
	a.FingerprintFunc, b.FingerprintFunc = nil, nil
	a.Optional = b.Optional
	return sameFunc && reflect.DeepEqual(a, b)
}
