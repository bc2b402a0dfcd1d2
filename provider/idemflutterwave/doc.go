// Package idemflutterwave describes Flutterwave's v3 API to a [provider.Transport],
// and has its [Adapter] for payments and its [Receiver] for webhooks.
//
// The v4 API is not supported. The v3 API has no idempotency keys, so a charge or a refund is sent once, and a
// later run of the request sends nothing. Put idem.DownstreamReference in tx_ref,
// and let [provider.CreateOrFind] look it up when the outcome is in doubt. If the
// lookup finds nothing, the request stays unknown until an operator resolves it.
//
// A hosted link may have many transactions under one tx_ref, and may be paid more
// than once until it is disabled: list them, since verifying by reference shows
// only one. A refund has no reference, and "completed" means only that it was
// accepted: follow it in the list of its transaction's refunds.
package idemflutterwave
