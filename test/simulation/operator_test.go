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

// The operator sees only what idem lists, reads the provider's ledger, and never lies.
const operator, reason = "operator", "the provider's ledger"

func (w *world) recordVerdict(verdict checker.Verdict, err error) {
	w.log("the operator resolves", verdict.Request, verdict.Record, "as", verdict.As, err)
	if err == nil {
		verdict.At = time.Now()
		w.record(func(h *checker.History) { h.Verdicts = append(h.Verdicts, verdict) })
	}
}

func (s *requests) unknown() (unknown []idem.Request) {
	for request, err := range s.completeInstance().guard.Unknown(background) {
		unknown = append(unknown, must(request, err))
	}
	return unknown
}

func (s *requests) operate() {
	s.retryAll(false)
	for _, request := range s.unknown() {
		reference := must(downstream.Reference(request.Origin, s.account.kind, "charge"))
		truth := checker.History{Accounts: s.truth()}
		as := idem.Released
		if len(truth.Charges(reference)) > 0 {
			as = idem.Succeeded
		} else if s.account.ran(reference) {
			as = idem.Failed
		}
		_, err := s.completeInstance().guard.Resolve(background, request.ID, idem.Resolution{As: as, By: operator, Reason: reason, Version: request.Version})
		s.recordVerdict(checker.Verdict{Request: checker.Request{Caller: request.Caller, Key: request.Key}, As: string(as), Reference: reference}, err)
	}
}

func (s *shop) operate() {
	if s.reconciles {
		s.reconcileAll()
	}
	service := s.completeInstance().payments
	records := recordsOf(service)
	for _, record := range records {
		if !awaitsVerdict(&record) {
			continue
		}
		// A resend that is still to come would make any verdict a guess, so it goes first.
		detail, err := service.Retry(background, record.ID, operator, reason, 0)
		if err != nil || !awaitsVerdict(recordIn(detail)) {
			continue
		}
		s.wait(time.Second)
		resolution, known := s.resolution(detail, records)
		if known {
			_, err = service.Resolve(background, record.ID, resolution)
			s.recordVerdict(checker.Verdict{Record: record.ID, As: string(resolution.As), Reference: record.Reference}, err)
		}
	}
}

func awaitsVerdict(record *checker.Record) bool {
	return record.Unsettled() || slices.Contains(record.Reasons, "late_failure")
}

// resolution returns what the provider's ledger says of a record, if it says enough.
func (s *shop) resolution(detail payment.Detail, records []checker.Record) (resolution payment.Resolution, known bool) {
	record := recordIn(detail)
	truth := checker.History{Accounts: s.truth(), Records: records, Adoptions: s.history.Adoptions}
	moved := truth.Moved(record)
	resolution = payment.Resolution{As: payment.AsFailed, By: operator, Reason: reason, Version: store.Version(detail.Common().Version)}
	if moved.Net() == 0 || record.MultipleCaptures && moved.Net() == record.Captured {
		// The provider retries a late failure before the operator's turn, or never. But its ledger
		// does not say whether a buyer can still pay.
		return resolution, len(moved) > 0 || detail.Payment == nil || detail.Open == provider.Capture || !s.account(record.Provider).ran(record.Reference)
	}
	resolution.As = payment.AsSucceeded
	resolution.ProviderID = moved[0].Payment
	if record.IsRefund() {
		resolution.ProviderID = moved[0].ID
	} else if record.MultipleCaptures && detail.Open == provider.Capture {
		resolution.ProviderID = moved[len(moved)-1].ID
	}
	// To count a retry that succeeded is idem's job, which a verdict would hide.
	return resolution, record.Unsettled() && detail.Open != provider.Cancel
}
