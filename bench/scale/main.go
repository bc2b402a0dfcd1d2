// Scale times an operator's commands, filtered lists, the console's pages and reconciliation on a
// store as it grows from a thousand payments to a million. It reads peak memory as Linux reports it.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/idem/idem/console"
	"github.com/idem/idem/test/testserver"
)

const token = "a-token-for-this-process-only"

func main() {
	log.SetFlags(0)
	postgres := flag.Bool("postgres", false, "use PostgreSQL and not SQLite")
	largest := flag.Int("payments", 1_000_000, "how many payments the store grows to")
	flag.Parse()
	if err := run(*postgres, *largest); err != nil {
		log.Fatal(err)
	}
}

func run(postgres bool, largest int) error {
	dir, err := os.MkdirTemp("", "idem-scale-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "idem")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", binary, "./cmd/idem").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	url := "sqlite:" + filepath.Join(dir, "idem.db")
	if postgres {
		server, err := testserver.StartPostgres("shared_buffers=1GB", "max_wal_size=4GB")
		if err != nil {
			return err
		}
		defer server.Close()
		url = server.URL
	}
	shop, err := openShop(context.Background(), dir, url)
	if err != nil {
		return err
	}
	defer shop.close()
	pages, err := console.New(console.Config{Payments: shop.payments, Token: token, Path: "/"})
	if err != nil {
		return err
	}

	command := func(args ...string) *exec.Cmd {
		c := exec.Command(binary, append(args, "--config", "idem.toml")...)
		c.Dir = dir
		return c
	}
	filtered := newFilteredPages(shop.store)
	for _, size := range slices.Compact([]int{1000, max(1000, largest/10), max(1000, largest)}) {
		began, added := time.Now(), size-shop.size
		if err := shop.growTo(size); err != nil {
			return err
		}
		fmt.Printf("%d payments, the last %d at %.0f a second\n", size, added, float64(added)/time.Since(began).Seconds())
		err = filtered.print()
		for _, args := range [][]string{{"show", "500"}, {"list"}, {"list", "--attention"}} {
			err = errors.Join(err, printMedian(fmt.Sprint("idem ", args), func() error { return command(args...).Run() }))
		}
		for _, page := range []string{"/", "/list?kind=payment", "/search?q=500", "/record?id=pay:shop:500:1", "/order?merchant=shop&order=500"} {
			err = errors.Join(err, printMedian("console "+page, func() error { return visit(pages, page) }))
		}
		// Reconciling reads every payment, so the first run also pays for whatever part of the file the
		// system has not kept in memory while the store grew.
		for _, name := range []string{"idem reconcile", "idem reconcile, again"} {
			err = errors.Join(err, printCost(name, command("reconcile", "--provider", "stripe", "report.csv")))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func printMedian(name string, do func() error) error {
	took, err := median(do)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Printf("  %-40s %v\n", name, took.Round(10*time.Microsecond))
	return nil
}

func median(do func() error) (time.Duration, error) {
	times := make([]time.Duration, 21)
	for i := range times {
		began := time.Now()
		if err := do(); err != nil {
			return 0, err
		}
		times[i] = time.Since(began)
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

func visit(pages http.Handler, page string) error {
	request, response := httptest.NewRequest(http.MethodGet, page, nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+token)
	if pages.ServeHTTP(response, request); response.Code >= http.StatusBadRequest {
		return fmt.Errorf("got %d", response.Code)
	}
	return nil
}

// printCost fails unless every row matches.
func printCost(name string, reconcile *exec.Cmd) error {
	began := time.Now()
	if out, err := reconcile.CombinedOutput(); err != nil {
		return fmt.Errorf("reconcile: %w: %.2000s", err, bytes.TrimSpace(out))
	}
	took, state := time.Since(began), reconcile.ProcessState
	usage, _ := state.SysUsage().(*syscall.Rusage)
	fmt.Printf("  %-40s %v, %v of CPU, %d MB of memory, %d MB read from disk\n", name, took.Round(time.Millisecond),
		(state.UserTime() + state.SystemTime()).Round(time.Millisecond), usage.Maxrss*1024/1e6, usage.Inblock*512/1e6)
	return nil
}
