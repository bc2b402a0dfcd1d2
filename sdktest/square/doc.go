// Package square tests the Square simulator with Square's official Node.js SDK.
package square
