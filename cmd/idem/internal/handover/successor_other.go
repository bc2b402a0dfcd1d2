//go:build !unix

package handover

import (
	"context"
	"errors"
	"os"
)

// RestartSignals is empty, since this system has no signal to spare.
var RestartSignals []os.Signal

func inheritedFiles() (sockets []*os.File, predecessor *os.File) { return nil, nil }

// StartSuccessor fails, since this system cannot give a listening socket to a new process.
func StartSuccessor(context.Context, []*Socket) (pid int, err error) { return 0, errors.ErrUnsupported }
