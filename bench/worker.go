package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"strings"
	"time"

	"github.com/idem/idem/test/testserver"
)

// sideVariable tells a copy of this program which side of which benchmark to be.
const sideVariable = "IDEM_BENCH_SIDE"

// worker is one side in a process of its own, so that neither side's heap or
// goroutines weigh on the other.
type worker struct {
	side    string
	samples []sample

	process *exec.Cmd
	orders  io.WriteCloser
	replies *json.Decoder
}

func (w *worker) start() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	process := exec.Command(self, os.Args[1:]...)
	process.Env, process.Stderr = append(os.Environ(), sideVariable+"="+w.side), os.Stderr
	orders, ordersErr := process.StdinPipe()
	replies, repliesErr := process.StdoutPipe()
	if err := errors.Join(ordersErr, repliesErr, process.Start()); err != nil {
		return err
	}
	w.process, w.orders, w.replies = process, orders, json.NewDecoder(replies)
	return nil
}

func (w *worker) measure(duration time.Duration) error {
	if w.process == nil {
		if err := w.start(); err != nil {
			return err
		}
	}
	var measured sample
	_ = json.NewEncoder(w.orders).Encode(duration) // its reply says why, if it has gone
	if err := w.replies.Decode(&measured); err != nil {
		return fmt.Errorf("%s failed: %w", w.side, err)
	}
	if measured.Skipped {
		return testserver.ErrMissing
	}
	w.samples = append(w.samples, measured)
	return nil
}

func (w *worker) stop() {
	if w.process != nil {
		_ = w.orders.Close()
		_ = w.process.Wait() // it has printed its own failure
		w.process = nil
	}
}

// work is the worker's process: it sets its side up, then measures on request.
func work(side, profiles string) error {
	c, setup := findSide(side)
	if setup == nil {
		return fmt.Errorf("there is no side %q", side)
	}
	dir, err := os.MkdirTemp("", "idem-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	fixture := &fixture{dir: dir, clients: c.clients, bodySize: c.bodySize, request: requestOf(c.bodySize), notes: notesOf(c.bodySize)}
	defer fixture.close()
	client, err := setup(fixture)
	if errors.Is(err, testserver.ErrMissing) {
		log.Println("skipped:", err)
		return json.NewEncoder(os.Stdout).Encode(sample{Skipped: true})
	}
	if err != nil {
		return err
	}
	if profiles != "" {
		if err := profile(fixture, filepath.Join(profiles, strings.ReplaceAll(side, "/", "-"))); err != nil {
			return err
		}
	}

	for orders := json.NewDecoder(os.Stdin); orders.More(); {
		var duration time.Duration
		if err := orders.Decode(&duration); err != nil {
			return err
		}
		measured, err := measure(client, c.clients, duration)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(os.Stdout).Encode(measured); err != nil {
			return err
		}
	}
	return nil
}

func findSide(side string) (benchmark, setup) {
	for _, c := range benchmarks() {
		switch side {
		case c.String() + "/ours":
			return c, c.ours
		case c.String() + "/peer":
			return c, c.peer
		}
	}
	return benchmark{}, nil
}

func profile(s *fixture, path string) error {
	cpu, cpuErr := os.Create(path + ".prof")
	allocations, allocationsErr := os.Create(path + ".allocs")
	if err := errors.Join(cpuErr, allocationsErr); err != nil {
		return err
	}
	s.cleanup(func() {
		pprof.StopCPUProfile()
		if err := errors.Join(pprof.Lookup("allocs").WriteTo(allocations, 0), allocations.Close(), cpu.Close()); err != nil {
			log.Print(err)
		}
	})
	return pprof.StartCPUProfile(cpu)
}
