//go:build !linux

package handover

import (
	"context"
	"net"
)

func listen(ctx context.Context, address string) (*Socket, error) {
	return bind(ctx, net.ListenConfig{}, address)
}

// TakeOver does nothing, since no other instance has the port.
func (*Socket) TakeOver() error { return nil }

// Offer does nothing, since this system cannot direct a shared port's connections.
func (*Socket) Offer() error { return nil }
