// Package check takes an HTTP API through the test kit's scenarios, for "idem check".
package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/idem/idem/internal/scenario"
)

// lostReplies outlasts an SDK's own retries, which would hide a key that changes from run to run.
const lostReplies = 6

// Options are the command's flags, whose help describes them.
type Options struct {
	URL         string
	Method      string
	Header      []string
	Data        string
	ChangedData string
	OtherHeader []string
	KeyHeader   string
	Simulator   string
	Timeout     time.Duration
	Yes         bool
}

// Run prints the result of each scenario, and returns an error if any has failed.
func Run(ctx context.Context, out io.Writer, options Options) error {
	subject, err := newSubject(&options, newTransport(options.Yes))
	if err != nil {
		return err
	}
	return report(ctx, out, subject)
}

func newSubject(options *Options, transport http.RoundTripper) (scenario.Subject, error) {
	if options.Timeout <= 0 {
		return scenario.Subject{}, errors.New("--timeout must be above zero")
	}
	client := &http.Client{
		Transport: transport,
		Timeout:   options.Timeout,
		// A redirect is a response like any other. To follow it could also lead off loopback.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	target, err := newEndpoint(options, client)
	if err != nil {
		return scenario.Subject{}, err
	}
	subject := scenario.Subject{Send: target.send, LostReplies: lostReplies, Patience: options.Timeout, Skip: map[*scenario.Scenario]string{}}
	if target.changedBody == "" {
		subject.Skip[scenario.ChangedBody] = "--data has no amount to change, so give --changed-data"
	}
	if target.otherHeader == nil {
		subject.Skip[scenario.TwoCallers] = "give --other-header, with a second caller's login"
	}
	if options.Simulator == "" {
		subject.Skip[scenario.ProviderKeys] = "give --simulator"
		subject.Skip[scenario.LostReply] = "give --simulator"
		return subject, nil
	}
	address, err := parseAddress("--simulator", options.Simulator, options.Yes)
	if err != nil {
		return scenario.Subject{}, err
	}
	// The steering calls are at the root, outside the provider's base path.
	subject.Simulator = &scenario.Simulator{Origin: address.Scheme + "://" + address.Host, Client: client}
	return subject, nil
}

func report(ctx context.Context, out io.Writer, subject scenario.Subject) error {
	var passed, failed, skipped int
	for result := range scenario.Run(ctx, subject, scenario.Standard()) {
		switch {
		case result.Failure != nil:
			failed++
			fmt.Fprintf(out, "FAIL  %s: %s\n%s\n", result.Name, result.Failure.Cause, result.Failure.Explain("      ", fixes[result.Failure.Cause]))
		case result.Skipped != "":
			skipped++
			fmt.Fprintf(out, "skip  %s: %s\n", result.Name, result.Skipped)
		default:
			passed++
			fmt.Fprintf(out, "ok    %s\n", result.Name)
		}
	}
	if ctx.Err() != nil {
		return errors.New("the check was interrupted")
	}
	fmt.Fprintf(out, "\n%d passed, %d failed, %d skipped\n", passed, failed, skipped)
	if failed > 0 {
		return errors.New("the check failed")
	}
	return nil
}
