package demo

import (
	"errors"
	"fmt"

	"github.com/idem/idem/idemtest/sim"
)

// outcome is what the customer was told, and what Stripe did.
type outcome struct {
	tries   []reply
	charges []sim.Movement
}

// check passes if Stripe charged once, and the customer ended up with that
// charge's receipt and no other.
func (o outcome) check() error {
	if len(o.charges) != 1 {
		return fmt.Errorf("the card was charged %d times", len(o.charges))
	}
	payment, told := o.charges[0].Payment, false
	for _, try := range o.tries {
		if try.paid() && try.payment != payment {
			return fmt.Errorf("the customer got a receipt for %q, but Stripe charged %q", try.payment, payment)
		}
		told = told || try.paid()
	}
	if !told {
		return errors.New("the card was charged, but the customer got no receipt")
	}
	return nil
}

func (o outcome) column() column {
	c := column{verdict: step{"Stripe", total("charge", o.charges)}, charges: o.charges, wrong: o.check()}
	for i, try := range o.tries {
		c.steps = append(c.steps, step{fmt.Sprintf("try %d", i+1), try.String()})
	}
	return c
}
