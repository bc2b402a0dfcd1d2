package reconcile

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/idem/idem/internal/queue"
)

// spool keeps values in a temporary file, so that a large report costs little memory.
type spool struct {
	file *os.File
	// tail is what follows the bytes that have been written.
	written int64
	tail    []byte
	scratch []byte
}

// span is where a value lies: its offset, and below that its size. Zero is nowhere.
type span uint64

const (
	sizeBits = 24
	tailSize = 1 << 20
)

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "idem-reconcile-")
	if err != nil {
		return nil, fmt.Errorf("reconcile needs a temporary file: %w", err)
	}
	_ = os.Remove(file.Name()) // where an open file can be removed, not even a kill leaves it behind
	return &spool{file: file}, nil
}

func (s *spool) close() error {
	closeErr, removeErr := s.file.Close(), os.Remove(s.file.Name())
	if errors.Is(removeErr, os.ErrNotExist) {
		return closeErr
	}
	return errors.Join(closeErr, removeErr)
}

// Write takes the JSON of the value that is being saved.
func (s *spool) Write(p []byte) (int, error) {
	s.tail = append(s.tail, p...)
	return len(p), nil
}

func save[T any](s *spool, value *T) (span, error) {
	if len(s.tail) >= tailSize {
		if _, err := s.file.Write(s.tail); err != nil {
			return 0, err
		}
		s.written += int64(len(s.tail))
		s.tail = s.tail[:0]
	}
	start := len(s.tail)
	err := json.MarshalWrite(s, value, queue.Lenient)
	return span(s.written+int64(start))<<sizeBits | span(len(s.tail)-start), err
}

func load[T any](s *spool, at span) (value T, err error) {
	offset, size := int64(at>>sizeBits), int(at&(1<<sizeBits-1))
	if offset >= s.written {
		err = json.Unmarshal(s.tail[offset-s.written:][:size], &value)
		return value, err
	}
	if cap(s.scratch) < size {
		s.scratch = make([]byte, size)
	}
	if _, err = s.file.ReadAt(s.scratch[:size], offset); err == nil {
		err = json.Unmarshal(s.scratch[:size], &value)
	}
	return value, err
}
