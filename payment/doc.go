// Package payment keeps the records that no idempotency key can: of all the attempts
// on an order, on any providers, one moves money, and its refunds never pass what was
// captured.
//
//	payments, err := payment.New(db, payment.Config{Providers: providers, Handler: onEvent})
//	go payments.Run(ctx)
//	p, err := payments.Pay(ctx, payment.ID{Merchant: "shop", Order: "1042", Attempt: "1"}, request)
//
// Every call may be repeated, and a repeat returns the record as it now stands. A call
// whose reply is lost leaves the record unknown, and [Service.Run] resolves it with what
// the provider offers. It never guesses: what it cannot resolve goes to an operator.
package payment
