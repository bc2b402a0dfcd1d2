// Package idemsquare has Square's payment [Adapter] and webhook [Receiver], and
// describes its v2 API to a [provider.Transport]:
//
//	client := (&provider.Transport{Profile: idemsquare.Profile()}).Client()
//
// Square takes its key in the JSON body. The derived key replaces the
// idempotency_key that is there, so give an SDK any text for it.
//
// Completing and cancelling a payment take no key: after a lost reply, read the
// payment. POST /v2/payments/cancel is sent as it is, because its idempotency_key
// names the charge to cancel. Square answers that call alike whether or not it
// cancelled anything, so its outcome is unknown until [provider.Call.Found].
package idemsquare
