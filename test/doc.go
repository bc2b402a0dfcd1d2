// Package test holds the tests that run several real idem processes on real
// database servers.
package test
