package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/mattn/go-isatty"
)

const barWidth = 30

// progressBar redraws one line of a terminal. In a log it writes a new line now and then.
type progressBar struct {
	unit       string
	isTerminal bool
	// last is when it began, or last wrote.
	last  time.Time
	drawn bool
}

func newProgressBar(unit string) *progressBar {
	return &progressBar{unit: unit, isTerminal: isatty.IsTerminal(os.Stderr.Fd()), last: time.Now()}
}

func (b *progressBar) update(done, total int64) {
	every := 5 * time.Second
	if b.isTerminal {
		every = 100 * time.Millisecond
	}
	if time.Since(b.last) < every {
		return
	}
	b.last = time.Now()
	count := fmt.Sprintf("%s of %s %s", humanize.Comma(done), humanize.Comma(total), b.unit)
	if total == 0 {
		count = humanize.Comma(done) + " " + b.unit
	}
	if !b.isTerminal {
		tell("%s", count)
		return
	}
	filled := int(barWidth * min(done, total) / max(total, 1))
	fmt.Fprintf(os.Stderr, "\r[%s%s] %s\x1b[K", strings.Repeat("#", filled), strings.Repeat(" ", barWidth-filled), count)
	b.drawn = true
}

// end clears the line for what is printed next.
func (b *progressBar) end() {
	if b.drawn {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
