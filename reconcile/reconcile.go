// Package reconcile compares a provider's settlement report, or what its API lists, with the records of a
// [payment.Service], and can feed what it finds to their state machine.
package reconcile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"time"

	"github.com/idem/idem/payment"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/report"
)

// Outcome is how a row and a record compare.
type Outcome string

// The outcomes. All but Matched are differences.
const (
	Matched Outcome = "matched"
	// MissingHere: the money moved, and idem has no record of it or none that says so.
	MissingHere Outcome = "missing_here"
	// MissingThere: idem has it as succeeded between the file's dates, and the file does not have it.
	MissingThere    Outcome = "missing_there"
	AmountDiffers   Outcome = "amount_differs"
	DuplicateCharge Outcome = "duplicate_charge"
	// Reversed: the provider has undone all or part of something, and idem has not heard.
	Reversed Outcome = "reversed"
)

// Outcomes lists them all.
func Outcomes() []Outcome {
	return []Outcome{Matched, MissingHere, MissingThere, AmountDiffers, DuplicateCharge, Reversed}
}

// Finding is about one row of the file, or a record that has none.
type Finding struct {
	Outcome Outcome `json:"finding"`
	// Line is zero for a record that is missing there.
	Line int         `json:"line,omitzero"`
	Type report.Type `json:"type"`
	// ID, Merchant, Order and Status are those of the record, if there is one, before anything was applied.
	ID       string         `json:"id,omitempty"`
	Merchant string         `json:"merchant,omitempty"`
	Order    string         `json:"order,omitempty"`
	Status   payment.Status `json:"status,omitempty"`

	ProviderID string `json:"provider_id,omitempty"`
	Reference  string `json:"reference,omitempty"`
	// There is the row's amount, and Here the record's.
	There provider.Money `json:"there,omitzero"`
	Here  provider.Money `json:"here,omitzero"`
	Date  time.Time      `json:"date"`
	Note  string         `json:"note,omitempty"`
	// Applied says that this run changed the record.
	Applied bool `json:"applied,omitzero"`
	// Flagged says that the record itself needed attention already.
	Flagged bool `json:"flagged,omitzero"`
}

// Options steer a [Run].
type Options struct {
	// Apply feeds the findings to the state machine. Doing so again changes nothing.
	Apply bool
	// OnlyOwn leaves out the rows that name no record and have no reference of idem's, as when another
	// system uses the account too. They are counted in the total "not idem's".
	OnlyOwn bool
	// Layouts are the kinds of report to accept. With them, the service needs no adapter of the
	// provider. The default is the adapter's own report and the plain CSV.
	Layouts []report.Layout
	// Each gets the findings in the file's order, and then those that are missing there.
	Each func(Finding) error
	// Progress is told now and then how far a long stage has come.
	Progress func(stage string, done int)
}

// Run compares the named provider's report, or a plain CSV, with the records. If the file cannot
// be read, the error is a [*report.Error] and nothing was applied.
//
// It reads the file and the records once each. The rows wait in a temporary file, so memory
// grows by only some dozens of bytes a row.
func Run(ctx context.Context, payments *payment.Service, providerName string, file io.ReaderAt, options Options) (Summary, error) {
	total := newTally("")
	err := reconcileFile(ctx, payments, providerName, file, total, options)
	return total.finish(), err
}

// RunStream is [Run] for a report that can be read only once, such as standard input.
func RunStream(ctx context.Context, payments *payment.Service, providerName string, stream io.Reader, options Options) (Summary, error) {
	total := newTally("")
	err := reconcileStream(ctx, payments, providerName, stream, total, options)
	return total.finish(), err
}

// reconcileStream copies the report first, since a cell that can be read in two ways takes a second pass.
func reconcileStream(ctx context.Context, payments *payment.Service, providerName string, stream io.Reader, total *tally, options Options) (err error) {
	file, err := os.CreateTemp("", "idem-report-*")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close(), os.Remove(file.Name())) }()
	if _, err := io.Copy(file, stream); err != nil {
		return err
	}
	return reconcileFile(ctx, payments, providerName, file, total, options)
}

func reconcileFile(ctx context.Context, payments *payment.Service, providerName string, file io.ReaderAt, total *tally, options Options) error {
	if len(options.Layouts) == 0 {
		adapter := payments.Adapter(ctx, providerName)
		if adapter == nil {
			return &provider.InputError{Field: "provider", Reason: fmt.Sprintf("is %q, and the service has no such account", providerName)}
		}
		options.Layouts = report.LayoutsOf(adapter)
	}
	opened, err := report.Open(file, options.Layouts...)
	if err != nil {
		return err
	}
	total.Layout = opened.Layout.Name
	return reconcile(ctx, payments, providerName, input{layout: opened.Layout, rows: opened.Rows()}, total, options)
}

// input is the provider's side: a file, or a listing from its API.
type input struct {
	layout report.Layout
	rows   iter.Seq2[report.Row, error]
	// openDisputes has, by their IDs, the disputes that a listing shows as open, which a row cannot say.
	openDisputes map[string]provider.News
}

// reconcile adds what it finds to total.
func reconcile(ctx context.Context, payments *payment.Service, providerName string, in input, total *tally, options Options) (err error) {
	spool, err := newSpool()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, spool.close()) }()

	r := &run{payments: payments, provider: providerName, options: options, input: in, spool: spool, summary: total}
	for _, stage := range []func(context.Context) error{r.read, r.compare, r.findUnmatched, r.apply, r.emit} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	return nil
}

type run struct {
	payments *payment.Service
	provider string
	options  Options
	input    input
	spool    *spool
	summary  *tally

	rows  []span
	index index
	// wholeIDs says that the file has a long number whose last digit no spreadsheet has zeroed.
	wholeIDs bool

	// findings has an entry for each row, and after those one for each record that is missing there.
	findings []span
	// damagedIDs has the rows that may be a record's, with a damaged ID.
	damagedIDs map[int]string
	// sellersPayments has the payments that the report leaves to their beneficiaries' own.
	sellersPayments map[payment.ID]bool
	// lastPaid is the last order of which the file settles an attempt.
	lastPaid payment.ID

	steps   []span
	applied map[int]bool
}

const progressStep = 50_000

// advance reports progress, and whether to stop.
func (r *run) advance(ctx context.Context, stage string, done int) error {
	if done%progressStep == 0 && r.options.Progress != nil {
		r.options.Progress(stage, done)
	}
	return context.Cause(ctx)
}

func (r *run) emit(ctx context.Context) error {
	for i, at := range r.findings {
		if at == 0 {
			continue // The row is in a total.
		}
		f, err := load[Finding](r.spool, at)
		if err != nil {
			return err
		}
		f.Applied = r.applied[i] && f.Outcome != Matched
		r.summary.count(&f)
		if r.options.Each != nil {
			if err := r.options.Each(f); err != nil {
				return err
			}
		}
		if err := r.advance(ctx, "findings written", i+1); err != nil {
			return err
		}
	}
	return nil
}
