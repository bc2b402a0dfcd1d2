package simulation

// external is the scenario of payments that are made without idem, whose webhooks the inbox hands on.
type external struct{ shop }

func newExternal(w *world, r rng) scenario {
	w.open("a", pick(r, kinds...), true)
	return &external{shop{world: w}}
}

func (s *external) step(r rng) {
	a := s.accounts[0]
	if a.externalCharges.Load() == 0 || r.chance(0.3) {
		a.chargeExternally(pick(r, a.subject.Pays, a.subject.Pays, a.subject.Declines, a.subject.Pending))
		return
	}
	if r.chance(0.4) {
		s.refundInDashboard(r, a, 300)
		return
	}
	if r.chance(0.4) {
		a.changeLate(r)
	}
}
