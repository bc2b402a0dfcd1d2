package demo

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/idem/idem/idemtest/sim"
)

// style is an ANSI graphic rendition.
type style string

const (
	plain style = ""
	bold  style = "1"
	faint style = "2"
	red   style = "1;31"
	green style = "1;32"
)

type cell struct {
	text  string
	style style
}

// printer lays the two shops out side by side, within 80 columns.
type printer struct {
	out    io.Writer
	colour bool
}

func (p printer) opening() {
	p.line(cell{"A customer pays " + dollars(price) + " for an order. Their app retries until it has a receipt.", bold})
	p.line(cell{"One shop runs twice, without idem and with it. Simulated providers count the", plain})
	p.line(cell{"money. All of it runs on this machine, over HTTP, and no real money moves.", plain})
}

func (p printer) comparison(number int, c comparison, without, with column) {
	p.line()
	p.line(cell{fmt.Sprintf("%d. %s", number, c.title), bold})
	p.line(cell{"   " + c.description, plain})
	p.row("", cell{"without idem", faint}, cell{"with idem", faint})
	for i := range max(len(without.steps), len(with.steps)) {
		left, right := without.step(i), with.step(i)
		p.row(cmp.Or(left.label, right.label), cell{left.text, plain}, cell{right.text, plain})
	}
	p.row(with.verdict.label, verdict(without.wrong == nil, without.verdict.text), verdict(with.wrong == nil, with.verdict.text))
}

func (c column) step(i int) step {
	if i >= len(c.steps) {
		return step{}
	}
	return c.steps[i]
}

func (p printer) closing(orders int, without, with []sim.Movement, passed bool) {
	p.line()
	p.line(cell{fmt.Sprintf("%d orders, worth %s", orders, dollars(int64(orders)*price)), bold})
	p.row("ledgers", verdict(len(without) == orders, total("charge", without)), verdict(passed, total("charge", with)))
	if passed {
		p.line()
		p.line(cell{"idem replays the reply to a finished request and holds off a concurrent one.", plain})
		p.line(cell{"When a request must run again, Stripe gets the same key, so it charges once.", plain})
		p.line(cell{"An order is held until its outcome is known, and each change has one effect.", plain})
		p.line(cell{"To put idem in front of your own API, see: idem serve --help", plain})
	}
}

func verdict(good bool, text string) cell {
	if good {
		return cell{"✓ " + text, green}
	}
	return cell{"✗ " + text, red}
}

func total(noun string, movements []sim.Movement) string {
	var cents int64
	for _, m := range movements {
		cents += m.Amount
	}
	return count(len(movements), noun) + ", " + dollars(cents)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func dollars(cents int64) string { return fmt.Sprintf("$%d.%02d", cents/100, cents%100) }

func (p printer) row(label string, without, with cell) {
	without.text = fmt.Sprintf("%-28s", without.text)
	p.line(cell{fmt.Sprintf("   %-10s", label), faint}, without, with)
}

func (p printer) line(cells ...cell) {
	var line strings.Builder
	for _, c := range cells {
		if p.colour && c.style != plain {
			c.text = "\x1b[" + string(c.style) + "m" + c.text + "\x1b[0m"
		}
		line.WriteString(c.text)
	}
	_, _ = fmt.Fprintln(p.out, line.String()) // the exit status does not depend on a reader
}
