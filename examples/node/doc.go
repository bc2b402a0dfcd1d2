// Package node holds the test of app.mjs, a Node.js shop behind the gateway.
package node
