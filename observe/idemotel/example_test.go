package idemotel_test

import (
	"context"
	"fmt"
	"log"

	"go.opentelemetry.io/otel"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/idem/idem"
	"github.com/idem/idem/observe/idemotel"
	"github.com/idem/idem/store/memstore"
)

func Example() {
	spans := tracetest.NewSpanRecorder()
	otel.SetTracerProvider(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)))
	db := memstore.New(memstore.Config{})
	defer db.Close()

	traces := idemotel.New(otel.GetTracerProvider())
	guard, err := idem.New(db, idem.Config{Caller: idem.SingleCaller, Observer: traces})
	if err != nil {
		log.Panic(err)
	}

	_, _ = guard.Find(context.Background(), "payout-7") // a store call alone starts no trace
	ctx, consumer := otel.Tracer("shop").Start(context.Background(), "consume")
	_, _ = idem.Do(ctx, guard, idem.Job{Key: "payout-7"}, 500, func(ctx context.Context, amount int) (int, error) {
		_, transfer := otel.Tracer("shop").Start(ctx, "transfer")
		defer transfer.End()
		idem.MarkUnknown(ctx, "the bank did not answer")
		return amount, nil
	})
	consumer.End()

	for _, span := range spans.Ended() {
		for _, parent := range spans.Ended() {
			if parent.SpanContext().Equal(span.Parent()) {
				fmt.Printf("%s > %s: %s\n", parent.Name(), span.Name(), span.Status().Code)
			}
		}
	}
	fmt.Println(len(spans.Ended()), "spans")
	// Output:
	// idem.request job > idem.store get: Unset
	// idem.request job > idem.store put: Unset
	// idem.request job > transfer: Unset
	// idem.request job > idem.store put: Unset
	// consume > idem.request job: Error
	// 6 spans
}
