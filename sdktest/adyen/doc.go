// Package adyen tests idem's Adyen simulator with Adyen's official Node.js SDK.
package adyen
