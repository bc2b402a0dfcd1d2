// Package upgrade holds the tests which show that this version takes over from the released one.
// They build that from the repository's own history, so they need a full clone.
package upgrade
