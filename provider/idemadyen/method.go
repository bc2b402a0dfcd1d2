package idemadyen

import (
	"slices"
	"strings"
)

// holdingMethods are the payment methods whose capture can be apart from their authorization, by the
// part of their type before any underscore. They follow the list in Adyen's Magento plugin, without
// its bank redirects and transfers.
var holdingMethods = strings.Fields(`
	scheme card networkToken carnet
	amazonpay applepay cashapp googlepay mobilepay paypal paywithgoogle samsungpay twint vipps
	affirm afterpay afterpaytouch alma clearpay facilypay klarna paybright paypo ratepay riverty scalapay walley zip
	ach directdebit sepadirectdebit`)

// canHold reports whether a payment method is known to obey manualCapture. The others, such as EPS,
// BLIK and Trustly, take the money at once, and no signed field of their webhook shows it.
func canHold(methodType, brand string) bool {
	const bancontact = "bcmc"
	family, _, _ := strings.Cut(methodType, "_")
	isStoredCard := methodType == ""
	return brand != bancontact && (isStoredCard || slices.Contains(holdingMethods, family))
}
