package downstream_test

import (
	"fmt"
	"log"
	"time"

	"github.com/idem/idem/downstream"
)

func ExampleKey() {
	key, err := downstream.Key("order-123", "stripe", "charge")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(key)
	// Output: 3bd85b2792ca27c03b1870eb64c18ef0f41d2a0d6f2c89e3a126ee1f1b642eef
}

func ExampleNew() {
	config := downstream.Config{Providers: map[string]downstream.Limits{
		"mybank": {KeyLength: 36, Window: 48 * time.Hour},
		"paypal": {Window: 72 * time.Hour},
	}}
	deriver, err := downstream.New(config)
	if err != nil {
		log.Fatal(err)
	}
	key, err := deriver.Key("order-123", "mybank", downstream.Item("refund", "line:7"))
	fmt.Println(len(key), err)
	// Output: 36 <nil>
}
