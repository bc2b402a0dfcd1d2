// Package idempaypal describes PayPal's Orders v2 and Payments v2 APIs to a
// [provider.Transport]:
//
//	client := (&provider.Transport{Profile: idempaypal.Profile()}).Client()
//
// PayPal remembers the key of an order for only six hours. Send the operation's
// reference as invoice_id too: by default PayPal refuses to be paid twice under
// one, and it finds the payment in the transaction scan, up to three hours late.
package idempaypal
