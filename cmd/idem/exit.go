package main

import (
	"errors"

	"github.com/idem/idem/internal/ops"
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

// deskError gives an error of the desk its exit code.
func deskError(err error) error {
	switch {
	case errors.Is(err, ops.ErrNotFound):
		return &exitError{err, exitNotFound}
	case errors.Is(err, ops.ErrChanged):
		return &exitError{err, exitChanged}
	case errors.Is(err, ops.ErrRefused):
		return &exitError{err, exitRefused}
	default:
		return &exitError{err, exitStore}
	}
}
