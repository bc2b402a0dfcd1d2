package subjects

import "github.com/idem/idem/provider/adaptertest"

// All returns every provider by its kind.
func All() map[string]adaptertest.Subject {
	return map[string]adaptertest.Subject{"stripe": Stripe(), "adyen": Adyen(), "paypal": PayPal(), "square": Square(), "flutterwave": Flutterwave()}
}
