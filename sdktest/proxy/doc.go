// Package proxy runs each provider's official Node.js SDK through the outbound proxy, by the recipe
// in docs/proxy.md. Stripe's is in examples/node.
package proxy
