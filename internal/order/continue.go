package order

import (
	"encoding/json"
	"strconv"

	"github.com/idem/idem/internal/operation"
	"github.com/idem/idem/provider"
)

// Continue finishes a payment after the buyer's step. On a payment that waits for no buyer, it
// changes nothing.
type Continue struct {
	Details json.RawMessage
	// Digest is a hash of Details.
	Digest string
}

func (in Continue) apply(d *decision) error {
	a, err := d.attempt()
	if err != nil {
		return err
	}
	a.Facts.Approved = false
	repeated := a.hasOperation(func(op *operation.Operation) bool {
		return op.Kind == provider.Continue && op.Digest == in.Digest && !op.Rejected
	})
	if repeated || a.status(d.now) != RequiresAction {
		return nil
	}
	if err := d.checkRoom(); err != nil {
		return err
	}
	_, err = d.start(&operation.Operation{
		Kind: provider.Continue, Name: strconv.Itoa(len(a.Operations)), Origin: d.paymentOrigin(), Extra: in.Details, Digest: in.Digest,
	})
	return err
}

// paymentOrigin is the charge's origin, which a new key secret does not change.
func (d *decision) paymentOrigin() string {
	if charge := d.Order.Attempt.operation(provider.Charge, ""); charge != nil {
		return charge.Origin
	}
	return d.origin("payment")
}
