// Package deploy holds the tests of the deployment files beside it.
package deploy
