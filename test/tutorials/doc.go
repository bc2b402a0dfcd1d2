// Package tutorials has the test that follows each tutorial in docs, command by command.
package tutorials
