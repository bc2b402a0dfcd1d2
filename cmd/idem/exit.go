package main

import (
	"errors"

	"github.com/idem/idem/admin"
)

// The exit codes of the operator's commands. Wrong settings give 1, and wrong flags 80.
const (
	exitNotFound = 3
	exitChanged  = 4
	exitRefused  = 5
	exitStore    = 6
	exitLeft     = 7
)

// exitError ends the process with its code.
type exitError struct {
	error
	code int
}

func (e *exitError) Error() string { return harmless(e.error.Error()) }
func (e *exitError) Unwrap() error { return e.error }
func (e *exitError) ExitCode() int { return e.code }

// withExitCode gives the error of an operator's call its exit code.
func withExitCode(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, admin.ErrNotFound):
		return &exitError{err, exitNotFound}
	case errors.Is(err, admin.ErrChanged):
		return &exitError{err, exitChanged}
	case errors.Is(err, admin.ErrRefused):
		return &exitError{err, exitRefused}
	default:
		return &exitError{err, exitStore}
	}
}
