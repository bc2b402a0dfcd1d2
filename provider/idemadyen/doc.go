// Package idemadyen describes Adyen's Checkout API to idem. [New] is for package payment,
// [NewReceiver] for webhooks, and [Profile] for calls of your own:
//
//	transport := &provider.Transport{Profile: idemadyen.Profile()}
//
// Adyen only receives a capture, a cancel or a refund, so each is
// [provider.InProgress] until a webhook gives its outcome. No call reads a payment:
// a resend, a webhook or a report settles an unknown one.
//
// Regions do not share keys, so a Transport sends an operation to one host only.
// Adyen documents no check of a reused key's parameters: expect the first answer,
// and no [provider.Mismatch] from Adyen, if a later run changes them.
package idemadyen
