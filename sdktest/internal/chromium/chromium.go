//go:build unix

// Package chromium starts a browser for a test.
package chromium

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/idem/idem/test/testserver"
)

// Start returns the context of a tab that can reach only 127.0.0.1. The test's end closes the browser.
func Start(t *testing.T) context.Context {
	t.Helper()
	program, err := testserver.Find("chromium")
	testserver.Check(t, err)

	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.StartTimeout(time.Minute),
		chromedp.NoSandbox,        // containers have none to give
		chromedp.IgnoreCertErrors, // a test's TLS proxy signs its own
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}
