package proxy

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/claim"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
)

// longestSubaccount keeps a client from filling a record with a header.
const longestSubaccount = 255

// call sends a named write once, and answers its repeats.
func (h *handler) call(x *exchange, n name, kind provider.CallKind) *refusal {
	request, refused := h.request(x, n, kind)
	if refused != nil {
		return refused
	}
	held, repeat, err := h.manager.Acquire(x.in.Context(), request)
	switch {
	case errors.Is(err, fingerprint.ErrTooDeep):
		return badBody(err)
	case err != nil:
		x.cause = err
		return storeFailed()
	case held == nil:
		return h.answerRepeat(x, &repeat, kind)
	}
	defer held.Close()
	x.id = held.Key().String()
	return h.send(x, n, held)
}

// request puts the derived key in the name's place, and describes the call to the claim manager.
func (h *handler) request(x *exchange, n name, kind provider.CallKind) (*claim.Request, *refusal) {
	secret := h.secretOf(x.in)
	if secret == "" {
		return nil, noCredential(h.account.CredentialHeader)
	}
	subaccount := h.subaccountOf(x.in)
	if len(subaccount) > longestSubaccount {
		return nil, badName(errors.New("comes with an account's ID that is too long"))
	}
	// This comes before the fingerprint, in which a key that the SDK made up must not count.
	if kind == provider.Keyed || n.keyed {
		key, err := h.deriver.Key(n.origin, h.account.Profile.Name, n.operation)
		if err == nil {
			x.body, err = h.account.Profile.SetKey(x.out.Header, x.body, key)
		}
		if err != nil {
			return nil, badBody(err)
		}
	}
	credentials, err := h.credentials(x.in.Context(), secret)
	if err != nil {
		x.cause = err
		return nil, storeFailed()
	}
	return &claim.Request{
		Identity: claim.CallIdentity(h.config.Prefix, h.accountOf(secret), subaccount, h.account.Profile.Name, n.text),
		Subject:  fingerprint.Subject{Rules: &h.rules, Request: x.out, Body: x.body},
		Policy:   h.policy(n, kind),
		Call:     &claim.Call{Origin: n.origin, OfRequest: n.ofRequest(), Credentials: credentials, Trusted: slices.Contains(credentials, h.own)},
	}, nil
}

// accountOf keeps test calls apart. Otherwise a live key would get the success of a test that had its name.
func (h *handler) accountOf(secret string) string {
	if h.account.ModeOf != nil && h.account.ModeOf(secret) == provider.Test {
		return claim.InTestMode(h.account.Name)
	}
	return h.account.Name
}

func (h *handler) subaccountOf(r *http.Request) string {
	var accounts []string
	for _, header := range h.account.AccountHeaders {
		accounts = append(accounts, r.Header[header]...)
	}
	return strings.Join(accounts, "/")
}

func (h *handler) policy(n name, kind provider.CallKind) *claim.Policy {
	policy := &claim.Policy{
		Resumable: true, Lease: cmp.Or(h.config.ClaimTTL, defaultClaimTTL), Timeout: h.account.Timeout + time.Second,
		Wait: wait, TTL: cmp.Or(h.account.TTL, claim.CallTTL),
	}
	if n.ofRequest() {
		// Once the guard has forgotten a request, its key and so its origin may be a new request's.
		policy.TTL = cmp.Or(h.account.TTL, claim.DefaultTTL)
	}
	if kind == provider.Keyed {
		limits, _ := h.deriver.Limits(h.account.Profile.Name)
		policy.RerunWithin = limits.ResendWithin(n.operation)
	}
	return policy
}

func (h *handler) answerRepeat(x *exchange, repeat *claim.Repeat, kind provider.CallKind) *refusal {
	x.id = repeat.Key.String()
	switch repeat.Verdict {
	case claim.Replay:
		x.replay = true
		outcome := repeat.RestoreCall(x.w.Header())
		x.w.Header()[replayHeader] = []string{"true"}
		x.reply(repeat.Response.Status, outcome, repeat.Response.Body)
		return nil
	case claim.OtherCredential:
		return otherCredential()
	case claim.Mismatch:
		return mismatch(x.id)
	case claim.InProgress:
		return inProgress()
	case claim.Gone:
		return gone(x.id, repeat)
	default:
		return cannotResend(x.id, kind)
	}
}

// send makes the write that held is the claim for, and stores what became of it before the
// application hears.
func (h *handler) send(x *exchange, n name, held *claim.Claim) *refusal {
	// The claim is the call's whole record, so this run has no journal to store.
	run := &downstream.Run{Origin: n.origin, Repeat: held.Run.Repeat, FirstSeen: held.Run.FirstSeen, Deriver: h.deriver}
	run.Effects.SetCompared()
	// A send that has begun must finish, so only the Transport's timeout ends it.
	ctx, call := provider.Begin(downstream.NewContext(context.WithoutCancel(x.in.Context()), run), n.operation)
	call.StopRetriesOn(x.in.Context().Done())
	x.out.Body = &heldBody{*bytes.NewBuffer(x.body)}
	response, err := h.transport.RoundTrip(x.out.WithContext(ctx))
	result := call.Result()
	x.share.Overdraw(len(result.Body))

	var refused *refusal
	reply := claim.Response{}
	if err != nil {
		x.cause = err
		refused = noReply(x.id, &result)
	} else {
		defer response.Body.Close()
		refused = h.misleadingReply(x, response, &result)
		// Stripe marks its answer to a resend too, but to the application this reply is the first.
		delete(response.Header, replayHeader)
		if refused == nil {
			copyHeader(x.w.Header(), response.Header)
		}
		reply = replyToStore(response, &result)
	}
	if err := held.Finish(completion(&result, reply, run.Unsettled())); err != nil {
		// The reply is still true, and the application can do more with it than without.
		x.cause = errors.Join(x.cause, err)
	}
	if refused == nil {
		x.reply(result.Status, outcomeName(result.Outcome), result.Body)
	}
	return refused
}

func outcomeName(outcome provider.Outcome) string {
	return strings.ReplaceAll(string(outcome), " ", "_")
}

// misleadingReply returns a refusal to give in place of a provider's rejection of a resend. An SDK would
// report that nothing ran, though an earlier send may have.
func (h *handler) misleadingReply(x *exchange, response *http.Response, result *provider.Result) *refusal {
	if !result.Open || result.Outcome != provider.Unknown {
		return nil
	}
	verdict := h.account.Profile.Sort(&provider.Reply{Request: x.out, Status: result.Status, Header: response.Header, Body: result.Body})
	if verdict.Outcome != provider.Rejected {
		return nil
	}
	return resendRejected(x.id, result)
}

func replyToStore(response *http.Response, result *provider.Result) claim.Response {
	// A provider may quote a credential that it refuses.
	if result.Status == http.StatusUnauthorized || result.Status == http.StatusForbidden {
		return claim.Response{Status: result.Status}
	}
	return claim.Response{Status: result.Status, Header: claim.CallHeader(outcomeName(result.Outcome), storedHeader(response.Header)), Body: result.Body}
}

// completion decides what a repeat of the call gets. unknownReason is empty unless the result is open.
func completion(result *provider.Result, reply claim.Response, unknownReason string) claim.Completion {
	// A 2xx that is not even JSON may not be the provider's, whose own a resend can still fetch.
	garbled := result.Outcome == provider.Unknown && len(result.Body) > 0 && !jsontext.Value(result.Body).IsValid()
	switch {
	case result.Outcome == provider.Declined, reply.Status/100 == 2 && !garbled:
		return claim.Completion{Phase: claim.Answered, Response: reply, UnknownReason: unknownReason}
	case result.Open:
		return claim.Completion{Phase: claim.Unknown, Response: reply, UnknownReason: cmp.Or(unknownReason, "no verdict")}
	}
	return claim.Completion{Phase: claim.Vacant, Response: reply, Conclusive: true}
}
