// Package idempaypal is PayPal's Orders v2, Payments v2 and Payouts for idem: an [Adapter]
// for package payment, a [Receiver] of webhooks, and a [Profile] for calls of your own:
//
//	client := (&provider.Transport{Profile: idempaypal.Profile()}).Client()
//
// PayPal remembers the key of an order for only six hours. Send the operation's
// reference as invoice_id too: by default PayPal refuses to be paid twice under
// one, and it finds the payment in the transaction scan, up to three hours late.
//
// For the adapter, an instrument is the vault ID of a PayPal wallet, or "card:" and
// that of a card. Without one, the buyer approves the payment at PayPal.
package idempaypal
