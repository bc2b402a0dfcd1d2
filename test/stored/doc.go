// Package stored holds the tests which show that this version opens the data of every stored
// format, in ../testdata. `make fixtures` writes the current format's. Once a format is
// released, its files are never written again.
package stored
