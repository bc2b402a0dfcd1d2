// Package stored holds the tests which show that this version opens the data of
// earlier ones, in ../testdata. Once released, those files are never written again.
package stored
