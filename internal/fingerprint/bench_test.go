package fingerprint

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The time for each byte should be about the same at every size of a shape.
func BenchmarkRequest(b *testing.B) {
	join := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i*7919%n)
		}
		return strings.Join(items, ",")
	}
	const payment = `{"amount":1999,"currency":"usd","customer":"cus_9s6XKzkNRiz8i3","payment_method":"pm_1MqLiJLkdIwHu7ix","description":"Order 10492","capture":true,"metadata":{"order":"ord_10492","channel":"web-shop"}}`
	bodies := [][2]string{{"payment", payment}}
	for _, n := range []int{1_000, 500_000} {
		bodies = append(bodies,
			[2]string{fmt.Sprint("members-", n), "{" + join(n, `"m%d":1`) + "}"},
			[2]string{fmt.Sprint("objects-", n), "[" + join(n, `{"a":%d}`) + "]"},
			[2]string{fmt.Sprint("nested-", n), strings.Repeat(`{"z":0,"a":`, 500) + "[" + join(n, "%d") + "]" + strings.Repeat("}", 500)})
	}
	r := httptest.NewRequest(http.MethodPost, "/payments", nil)
	r.Header.Set("Content-Type", "application/json")
	for _, body := range bodies {
		b.Run(body[0], func(b *testing.B) {
			data := []byte(body[1])
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := (&Subject{Rules: new(Rules), Request: r, Body: data}).Sum(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
