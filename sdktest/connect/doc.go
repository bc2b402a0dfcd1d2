// Package connect tests the guard in front of connect-go, in each of its three protocols.
package connect
