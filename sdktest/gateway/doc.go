// Package gateway tests the recipes of docs/gateway.md with Chromium, nginx and Express.
package gateway
