package main

import "fmt"

// rangeContests repeat the case new at the ends of the ranges of body size and of clients.
func rangeContests() (contests []contest) {
	bases := []contest{memoryContests()[0], sqliteContests()[0], postgresContests()[0], redisContests()[0], gatewayContests()[0]}
	for _, base := range bases {
		for _, v := range []struct {
			name              string
			bodySize, clients int
		}{{"100b", 100, 64}, {"64k", 64 << 10, 64}, {"8m", 8 << 20, 4}, {"alone", 0, 1}, {"crowd", 0, 1024}} {
			c := base
			c.name, c.bodySize, c.clients, c.large = base.name+"_"+v.name, v.bodySize, v.clients, true
			contests = append(contests, c)
		}
	}
	return contests
}

// requestOf returns an order of at most size bytes, with as many lines as fit.
func requestOf(size int) []byte {
	if size == 0 {
		return requestBody
	}
	const end = `{}]}`
	body := []byte(`{"currency":"usd","amount":1999,"lines":[`)
	for i := 0; ; i++ {
		line := fmt.Sprintf(`{"sku":"mug-%d","quantity":%d,"price":%d},`, i, 1+i%5, 499+i%1000)
		if len(body)+len(line)+len(end) > size {
			return append(body, end...)
		}
		body = append(body, line...)
	}
}
