// Bench measures idem against its peers, side by side in one run.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/idem/idem/test/testserver"
)

func main() {
	var plan plan
	asJSON := flag.Bool("json", false, "print JSON instead of a table")
	large := flag.Bool("large", false, "also run the ranges of size and clients, and the large tables, which take minutes to fill")
	only := flag.String("run", "", "run only the cases whose case/store/clients matches this `regexp`")
	profiles := flag.String("profiles", "", "write each side's CPU and allocation profiles into this `folder`")
	storage := flag.Int("storage", 0, "measure the bytes that PostgreSQL stores for this `number` of operations, in place of speed")
	flag.IntVar(&plan.rounds, "rounds", 5, "runs of each side")
	flag.DurationVar(&plan.duration, "time", 700*time.Millisecond, "length of a run")
	flag.Parse()

	log.SetFlags(0)
	var err error
	if side := os.Getenv(sideVariable); side != "" {
		err = work(side, *profiles)
	} else if *storage > 0 {
		err = printStorage(os.Stdout, *storage)
	} else {
		err = run(plan, *only, *large, *asJSON)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func benchmarks() []benchmark {
	postgres := postgresWith(0, "")
	usual := slices.Concat(memoryBenchmarks(), sqliteBenchmarks(), postgresBenchmarks(), redisBenchmarks(),
		paymentBenchmarks("sqlite", openSQLite, textbookOnSQLite),
		paymentBenchmarks("postgres", postgres, textbookOnPostgres),
		webhookBenchmarks(), transportBenchmarks(), gatewayBenchmarks(), proxyBenchmarks(),
		binaryBenchmarks("sqlite", sqliteURL, openSQLite), binaryBenchmarks("postgres", postgresURL, postgres))
	return slices.Concat(usual, rangesOf(usual))
}

func run(plan plan, only string, large, asJSON bool) error {
	selected, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if plan.rounds < 1 {
		return fmt.Errorf("-rounds is %d, and must be at least 1", plan.rounds)
	}

	results := []result{}
	for _, c := range benchmarks() {
		if c.large && !large || !selected.MatchString(c.String()) {
			continue
		}
		log.Println(c)
		r, err := plan.compare(c)
		if errors.Is(err, testserver.ErrMissing) {
			continue
		} else if err != nil {
			return fmt.Errorf("%s: %w", c, err)
		}
		results = append(results, r)
	}
	if asJSON {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(results)
	}
	return printTable(os.Stdout, results)
}

func printTable(out io.Writer, results []result) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "case\tstore\tclients\tidem op/s\tpeer op/s\tratio\tidem p99\tpeer p99\tidem allocs\tpeer allocs\tpeer")
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%s\t%d\t%.0f\t%.0f\t%.2fx\t%s\t%s\t%.0f\t%.0f\t%s\n", r.Case, r.Store, r.Clients,
			r.Ours, r.Peer, r.Ours/r.Peer, brief(r.ours.P99), brief(r.peer.P99), r.ours.Allocs, r.peer.Allocs, r.PeerName)
	}
	return table.Flush()
}

func brief(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}
