//go:build unix

package testserver

import (
	"net"
	"os"
	"strconv"
)

// NATS is a server with JetStream.
type NATS struct {
	URL string
	process
}

// StartNATS starts an empty server.
func StartNATS() (*NATS, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := newDir("nats-server")
	if err != nil {
		return nil, err
	}
	address := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
	n := &NATS{URL: "nats://" + address, process: process{
		program: "nats-server", dir: dir,
		args: []string{"--jetstream", "--store_dir", dir, "--addr", "127.0.0.1", "--port", strconv.Itoa(port)},
		ready: func() error {
			conn, err := net.Dial("tcp", address)
			if err != nil {
				return err
			}
			return conn.Close()
		},
	}}
	return n, n.Start()
}

// Close ends the server and removes its data.
func (n *NATS) Close() {
	n.Kill()
	_ = os.RemoveAll(n.dir)
}
