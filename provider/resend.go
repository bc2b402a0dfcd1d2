package provider

import "github.com/idem/idem/downstream"

// Resend describes a write that may already have reached the provider. It holds the one rule by
// which a [Transport] and package payment decide whether to send that write again.
type Resend struct {
	Kind CallKind
	// InWindow says that the provider will still remember the write's key when the resend arrives.
	InWindow bool
	// NotFound says that a lookup since the last send has shown that the write had no effect.
	NotFound bool
}

// Check returns nil if the resend cannot act twice. Otherwise it returns
// [downstream.ErrWindowPassed] or [ErrAlreadySent].
func (r Resend) Check() error {
	switch {
	case r.Kind == Harmless, r.Kind == Keyed && r.InWindow, r.Kind == Transition && r.NotFound:
		return nil
	case r.Kind == Keyed:
		return downstream.ErrWindowPassed
	default:
		return ErrAlreadySent
	}
}
