package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// A benchmark is one case, run by idem and by a peer.
type benchmark struct {
	name, store string
	clients     int
	peerName    string
	ours, peer  setup
	// bodySize is that of a request, an event or a payment's options, if it is not the usual.
	bodySize int
	// fresh benchmarks start each run in a new process, with an empty heap.
	fresh bool
	// large benchmarks need -large. Those that are also slow have longer runs, which include checkpoints.
	large, slow bool
}

func (c benchmark) String() string { return fmt.Sprintf("%s/%s/%d", c.name, c.store, c.clients) }

// A setup prepares one side, and returns a maker of clients.
type setup func(*fixture) (func() operation, error)

// An operation is one unit of a client's work. It checks its own result.
type operation func() error

// A fixture holds what a setup has prepared.
type fixture struct {
	dir               string
	clients, bodySize int
	// request and notes are of the body's size.
	request  []byte
	notes    notes
	cleanups []func()
}

func (s *fixture) cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

func (s *fixture) close() {
	for _, f := range slices.Backward(s.cleanups) {
		f()
	}
}

type plan struct {
	rounds   int
	duration time.Duration
}

type result struct {
	Case     string  `json:"case"`
	Store    string  `json:"store"`
	Clients  int     `json:"clients"`
	Ours     float64 `json:"ours"`
	Peer     float64 `json:"peer"`
	PeerName string  `json:"peer_name"`

	ours, peer sample
}

// compare runs the two sides in turn, swapping which goes first, so that a machine
// whose speed drifts favours neither.
func (p plan) compare(c benchmark) (result, error) {
	ours, peer := &worker{side: c.String() + "/ours"}, &worker{side: c.String() + "/peer"}
	defer ours.stop()
	defer peer.stop()

	duration := p.duration
	if c.slow {
		duration *= 4
	}
	order := []*worker{ours, peer}
	for range p.rounds {
		for _, w := range order {
			if err := w.measure(duration); err != nil {
				return result{}, err
			}
			if c.fresh {
				w.stop()
			}
		}
		slices.Reverse(order)
	}
	r := result{Case: c.name, Store: c.store, Clients: c.clients, PeerName: c.peerName, ours: median(ours.samples), peer: median(peer.samples)}
	r.Ours, r.Peer = math.Round(r.ours.Rate), math.Round(r.peer.Rate)
	return r, nil
}

func median(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.Rate, b.Rate) })
	return samples[len(samples)/2]
}
