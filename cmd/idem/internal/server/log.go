package server

import (
	"bufio"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/idem/idem/cmd/idem/internal/config"
)

// logDelay is the longest that a line waits for others to share its write.
const logDelay = 10 * time.Millisecond

// NewLogger returns a logger that writes to w, and a function to call before exit.
func NewLogger(w io.Writer, settings config.Log) (logger *slog.Logger, flush func()) {
	lines := &lineBuffer{buffer: bufio.NewWriterSize(w, 64<<10), out: w}
	options := &slog.HandlerOptions{Level: settings.Level}
	if settings.JSON {
		return slog.New(slog.NewJSONHandler(lines, options)), lines.flush
	}
	return slog.New(slog.NewTextHandler(lines, options)), lines.flush
}

// lineBuffer spares each request a system call, and never splits a line.
type lineBuffer struct {
	mu     sync.Mutex
	buffer *bufio.Writer
	out    io.Writer
}

func (b *lineBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(line) > b.buffer.Available() {
		b.empty()
	}
	if b.buffer.Buffered() == 0 {
		time.AfterFunc(logDelay, b.flush)
	}
	return b.buffer.Write(line)
}

func (b *lineBuffer) flush() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.empty()
}

// empty forgets a failure, so that logging goes on once a full disk has room.
func (b *lineBuffer) empty() {
	if b.buffer.Flush() != nil {
		b.buffer.Reset(b.out)
	}
}
