package simulation

import (
	"slices"
	"time"

	"github.com/idem/idem"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/store"
	"github.com/idem/idem/test/simulation/internal/checker"
)

// The operator sees only what idem lists, reads the provider's books, and never lies.
const operator, reason = "operator", "the provider's books"

func (w *world) found(finding checker.Finding, err error) {
	w.log("the operator finds", finding.Request, finding.Record, finding.As, err)
	if finding.At = time.Now(); err == nil {
		w.record(func(h *checker.History) { h.Findings = append(h.Findings, finding) })
	}
}

func (s *requests) unknown() (unknown []idem.Request) {
	for request, err := range s.anyInstance(s.roll("operator")).guard.Unknown(background) {
		unknown = append(unknown, must(request, err))
	}
	return unknown
}

func (s *requests) tidy() {
	s.retryAll(false)
	for _, request := range s.unknown() {
		reference, as := must(downstream.Reference(request.Origin, s.account.kind, "charge")), idem.Released
		if books := (checker.History{Accounts: s.truth()}); len(books.Charges(reference)) > 0 {
			as = idem.Succeeded
		} else if s.account.ran(reference) {
			as = idem.Failed
		}
		guard := s.anyInstance(s.roll("operator")).guard
		_, err := guard.Resolve(background, request.ID, idem.Resolution{As: as, By: operator, Reason: reason, Version: request.Version})
		s.found(checker.Finding{Request: checker.Request{Caller: request.Caller, Key: request.Key}, As: string(as), Reference: reference}, err)
	}
}

func (s *payments) tidy() {
	service, details := s.anyInstance(s.roll("operator")).payments, s.details()
	books := checker.History{}
	for _, detail := range details {
		books.Records = append(books.Records, *recordIn(detail))
	}
	for _, detail := range details {
		if detail.Common().Attention == "" {
			continue
		}
		// A resend that is still to come would make any finding a guess, so it goes first.
		detail, err := service.Retry(background, detail.Common().ID, operator, reason, 0)
		if err != nil || detail.Common().Attention == "" {
			continue
		}
		s.calm(time.Second)
		books.Accounts = s.truth()
		record, resolution := recordIn(detail), payment.Resolution{By: operator, Reason: reason, Version: store.Version(detail.Common().Version)}
		account := s.accounts[slices.IndexFunc(s.accounts, func(a *account) bool { return a.name == record.Provider })]
		switch moved := books.Moved(record); {
		case len(moved) > 0 && detail.Refund != nil:
			resolution.As, resolution.ProviderID = payment.AsSucceeded, moved[0].ID
		case len(moved) > 0 && detail.Open != provider.Cancel:
			resolution.As, resolution.ProviderID = payment.AsSucceeded, moved[0].Payment
		case len(moved) == 0 && (detail.Refund != nil || detail.Open == provider.Capture || !account.ran(record.Reference)):
			resolution.As = payment.AsFailed
		default:
			continue // the books do not say whether the buyer can still pay
		}
		_, err = service.Resolve(background, record.ID, resolution)
		s.found(checker.Finding{Record: record.ID, As: string(resolution.As), Reference: record.Reference}, err)
	}
}
