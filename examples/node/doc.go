// Package node holds the tests of a Node.js shop and a job that use stripe-node through idem.
package node
