package adaptertest

import (
	"fmt"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/idemtest/sim"
	"github.com/idem/idem/payment"
)

func multipleCaptureCases() cases {
	return cases{
		"MultipleCaptures/Parcels": parcels, "MultipleCaptures/ToTheFull": capturedToTheFull, "MultipleCaptures/Race": captureRace,
		"MultipleCaptures/Cancel": cancelAfterCapture, "MultipleCaptures/CancelOfNone": cancelBeforeCapture,
		"MultipleCaptures/Expiry": expiryAfterCapture,
	}.addFaults("MultipleCaptures", survivePartialCapture)
}

func (s *Fixture) authorizeMultiple() {
	terms := s.Subject.Pays
	terms.MultipleCaptures = true
	s.Pay(terms)
	assert.EqualValues(s.T, 1000, s.requireStatus(payment.Authorized, 0).Capturable)
}

// capturePart makes a capture that is not the last, and waits for its outcome.
func (s *Fixture) capturePart(id string, amount int64) {
	_, err := s.A.CapturePart(background, first, id, USD(amount))
	require.NoError(s.T, err)
	s.Finish()
}

// requireCaptures checks the first attempt's status, and its captures against the ledger.
func (s *Fixture) requireCaptures(status payment.Status, amounts ...int64) payment.Payment {
	p := s.Payment()
	detail, _ := s.B.Detail(background, p.ID)
	require.Equal(s.T, status, p.Status, "%+v\n%s", detail.History, detail.Reply)
	assert.Empty(s.T, p.Reasons)

	var recorded, moved []int64
	var sum int64
	for _, c := range p.Captures {
		assert.Equal(s.T, payment.Succeeded, c.Status, c.ID)
		recorded = append(recorded, c.Amount)
		sum += c.Amount
	}
	for _, m := range s.Sim.State().Ledger.Charges() {
		moved = append(moved, m.Amount)
	}
	assert.Equal(s.T, amounts, recorded, "the record")
	assert.ElementsMatch(s.T, amounts, moved, "the ledger")
	assert.Equal(s.T, sum, p.Captured)
	return p
}

func parcels(s *Fixture) {
	s.authorizeMultiple()
	s.capturePart("parcel 1", 300)
	s.capturePart("parcel 1", 300)
	p := s.requireCaptures(payment.Authorized, 300)
	assert.Equal(s.T, []int64{700, 300}, []int64{p.Capturable, p.Refundable})

	_, err := s.A.CapturePart(background, first, "too much", USD(701))
	require.ErrorIs(s.T, err, payment.ErrOverCap)
	_, err = s.Refund("too much", 301)
	require.ErrorIs(s.T, err, payment.ErrOverCap)
	_, err = s.Refund("R1", 100)
	require.NoError(s.T, err)
	s.refunded(1, 100)

	s.capturePart("parcel 2", 300)
	_, err = s.A.Capture(background, first, "parcel 3", USD(250))
	require.NoError(s.T, err)
	s.Finish()
	s.replayWebhooks()
	p = s.requireCaptures(payment.Succeeded, 300, 300, 250)
	assert.Equal(s.T, []string{"payment.authorized", "payment.captured", "payment.captured", "payment.captured", "payment.succeeded"}, s.Events(p.ID))
	_, err = s.A.CapturePart(background, first, "parcel 4", USD(100))
	require.ErrorIs(s.T, err, payment.ErrWrongStatus)

	_, err = s.Refund("R2", 300)
	require.NoError(s.T, err)
	s.refunded(2, 400)
	s.orderIsFree(false)
}

// capturedToTheFull ends with a capture that leaves nothing, though it does not say that it is the last.
func capturedToTheFull(s *Fixture) {
	s.authorizeMultiple()
	s.capturePart("1", 400)
	s.capturePart("2", 600)
	s.requireCaptures(payment.Succeeded, 400, 600)
}

func captureRace(s *Fixture) {
	s.authorizeMultiple()
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			if _, err := []*payment.Service{s.A, s.B}[i%2].CapturePart(background, first, fmt.Sprint(i), USD(300)); err != nil {
				assert.ErrorIs(s.T, err, payment.ErrOverCap)
			}
		})
	}
	all.Wait()
	s.Finish()
	assert.EqualValues(s.T, 100, s.requireCaptures(payment.Authorized, 300, 300, 300).Capturable)
}

func cancelAfterCapture(s *Fixture) {
	s.authorizeMultiple()
	s.capturePart("1", 300)
	for range 2 {
		_, err := s.A.Cancel(background, first)
		require.NoError(s.T, err)
	}
	s.keepsItsCapture()
}

func cancelBeforeCapture(s *Fixture) {
	s.authorizeMultiple()
	_, err := s.A.Cancel(background, first)
	require.NoError(s.T, err)
	s.Finish()
	s.requireStatus(payment.Canceled, 0)
	s.orderIsFree(true)
}

func expiryAfterCapture(s *Fixture) {
	expirer, ok := s.Sim.(sim.Expirer)
	if !ok {
		return
	}
	s.authorizeMultiple()
	s.capturePart("1", 300)
	require.NoError(s.T, expirer.ExpireAuthorization(s.Payment().ProviderID))
	s.keepsItsCapture()
}

// keepsItsCapture checks a payment whose authorization was released after a capture of 300.
func (s *Fixture) keepsItsCapture() {
	s.Finish()
	s.replayWebhooks()
	s.emitted(s.requireCaptures(payment.Succeeded, 300).ID, "payment.succeeded")
	s.refunded(0, 0)
	s.orderIsFree(false)
}

// survivePartialCapture strikes a capture that has the same amount as the one before it and the one after it.
func survivePartialCapture(s *Fixture, f fault) {
	s.authorizeMultiple()
	s.capturePart("1", 300)
	s.performWithFault(sim.OpCapture, f, func(instance *payment.Service) error {
		_, err := instance.CapturePart(background, first, "2", USD(300))
		return err
	})
	_, err := s.A.Capture(background, first, "3", USD(300))
	require.NoError(s.T, err)
	s.Finish()
	s.Finish()
	s.requireCaptures(payment.Succeeded, 300, 300, 300)
}
