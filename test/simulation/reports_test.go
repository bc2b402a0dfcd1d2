package simulation

import (
	"bytes"
	"time"

	"github.com/idem/idem/reconcile"
)

// reconcileEarly applies a report while faults go on. It may be out of date by then.
func (s *shop) reconcileEarly(r rng, a *account) {
	report := a.Export()
	time.Sleep(pick(r, 0, 0, 5*time.Second, 90*time.Second))
	// A report that fails is applied again at the operator's turn.
	_, _ = s.reconcile(s.anyInstance(r, (*instance).hasPayments), a, report, true)
}

func (s *shop) reconcileAll() {
	for _, a := range s.accounts {
		must(s.reconcile(s.completeInstance(), a, a.Export(), true))
	}
	s.wait(time.Minute)
}

// reconcileLast applies the final reports, and records what still differs from them.
func (s *shop) reconcileLast() {
	s.reconcileAll()
	s.history.Reconciled = true
	for _, a := range s.accounts {
		for _, finding := range must(s.reconcile(s.completeInstance(), a, a.Export(), false)) {
			s.history.Differences = append(s.history.Differences, finding.ID, finding.Reference, finding.ProviderID)
		}
	}
}

func (s *shop) reconcile(in *instance, a *account, report []byte, apply bool) (differences []reconcile.Finding, err error) {
	options := reconcile.Options{
		Apply: apply,
		Each: func(finding reconcile.Finding) error {
			if finding.Outcome != reconcile.Matched {
				s.log("the report finds", finding.Outcome, finding.Type, finding.ID, finding.ProviderID, finding.Note, "applied:", finding.Applied)
				differences = append(differences, finding)
			}
			return nil
		},
	}
	if s.reconcilesByAPI {
		_, err = reconcile.New(in.store, in.payments, reconcile.Config{Logger: quiet}).Fetch(background, a.name, s.began, time.Now(), options)
	} else {
		_, err = reconcile.Run(background, in.payments, a.name, bytes.NewReader(report), options)
	}
	s.count("reports", a.name, "on", in.name, err)
	return differences, err
}
