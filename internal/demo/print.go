package demo

import (
	"fmt"
	"io"
	"net/http"
	"strings"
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
	p.line(cell{"One shop runs twice, without idem and with it. A Stripe simulator counts the", plain})
	p.line(cell{"charges. All of it runs on this machine, over HTTP, and no real money moves.", plain})
}

func (p printer) scene(number int, scene scene, without, with outcome) {
	p.line()
	p.line(cell{fmt.Sprintf("%d. %s", number, scene.title), bold})
	p.line(cell{"   " + scene.story, plain})
	p.row("", cell{"without idem", faint}, cell{"with idem", faint})
	for i := range max(len(without.tries), len(with.tries)) {
		p.row(fmt.Sprintf("try %d", i+1), tryCell(without, i), tryCell(with, i))
	}
	p.row("Stripe", chargesCell(without), chargesCell(with))
}

func (p printer) closing(orders int, without, with tally, passed bool) {
	p.line()
	p.line(cell{fmt.Sprintf("%d orders, worth %s", orders, dollars(int64(orders)*price)), bold})
	p.row("Stripe", verdict(without.charges == orders, without), verdict(passed, with))
	if passed {
		p.line()
		p.line(cell{"idem replays the reply to a finished request and holds off a concurrent one.", plain})
		p.line(cell{"When a request must run again, Stripe gets the same key, so it charges once.", plain})
		p.line(cell{"To put idem in front of your own API, see: idem serve --help", plain})
	}
}

func tryCell(o outcome, i int) cell {
	if i >= len(o.tries) {
		return cell{}
	}
	switch try := o.tries[i]; {
	case try.status == 0:
		return cell{"no reply", plain}
	case try.paid() && try.replayed:
		return cell{fmt.Sprintf("%d receipt %s, replayed", try.status, try.payment), plain}
	case try.paid():
		return cell{fmt.Sprintf("%d receipt %s", try.status, try.payment), plain}
	case try.status == http.StatusConflict:
		return cell{"409 still running", plain}
	default:
		return cell{fmt.Sprintf("%d %s", try.status, strings.ToLower(http.StatusText(try.status))), plain}
	}
}

func chargesCell(o outcome) cell { return verdict(o.check() == nil, tally{}.plus(o)) }

func verdict(good bool, t tally) cell {
	text := fmt.Sprintf("%d charges, %s", t.charges, dollars(t.cents))
	if t.charges == 1 {
		text = "1 charge, " + dollars(t.cents)
	}
	if good {
		return cell{"✓ " + text, green}
	}
	return cell{"✗ " + text, red}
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
