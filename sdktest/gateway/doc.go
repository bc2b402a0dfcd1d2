// Package gateway tests the recipes of docs/gateway.md and docs/recipes.md with Chromium, nginx and Express.
package gateway
