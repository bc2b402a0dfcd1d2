// Package forward tests that Stripe's official SDKs accept the webhooks that idem forwards.
package forward
