package main

import (
	"fmt"
	"slices"
	"strings"
)

// A variant is a case with another size of body, or number of clients.
type variant struct {
	name              string
	bodySize, clients int
}

var (
	crowds = []variant{{"alone", 0, 1}, {"crowd", 0, 1024}}
	// Each list ends at its interface's limit.
	requestSizes = []variant{{"100b", 100, 64}, {"64k", 64 << 10, 64}, {"8m", 8 << 20, 4}}
	webhookSizes = []variant{{"8k", 8 << 10, 64}, {"1m", 1 << 20, 4}}
	optionSizes  = []variant{{"2k", 2 << 10, 64}, {"64k", 64 << 10, 64}}

	sizesOf = map[string][]variant{
		"new": requestSizes, "replay": requestSizes, "gateway": requestSizes, "transport": requestSizes,
		"webhook": webhookSizes, "webhook_delivered": webhookSizes, "webhook_http": webhookSizes,
		"payment": optionSizes, "refund": optionSizes, "payment_api": optionSizes, "refund_api": optionSizes,
	}
)

// rangesOf repeats benchmarks across the ranges of body size and of clients.
func rangesOf(bases []benchmark) (benchmarks []benchmark) {
	for _, base := range bases {
		if sizesOf[base.name] == nil || base.clients != 64 {
			continue
		}
		for _, v := range slices.Concat(sizesOf[base.name], crowds) {
			c := base
			c.name, c.bodySize, c.clients, c.large = base.name+"_"+v.name, v.bodySize, v.clients, true
			benchmarks = append(benchmarks, c)
		}
	}
	return benchmarks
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

// notes are a provider's metadata.
type notes map[string]string

// notesOf returns as many notes as fit in size bytes of JSON. Each has a few words and a random ID.
func notesOf(size int) notes {
	const each, framing = 100, 32
	all := notes{}
	for i := range max(size-framing, 0) / each {
		name := fmt.Sprintf("line_%06d", i)
		text := fmt.Sprintf("%d of mug %s, to be sent with the next delivery from the warehouse", 1+i%5, randomKey())
		all[name] = text[:each-len(name)-len(`"":"",`)]
	}
	return all
}

// member returns the notes as a member of a JSON object, with its comma, or nothing if there are none.
func (n notes) member(name string) string {
	if len(n) == 0 {
		return ""
	}
	var members []string
	for key, text := range n {
		members = append(members, fmt.Sprintf("%q:%q", key, text))
	}
	return fmt.Sprintf("%q:{%s},", name, strings.Join(members, ","))
}

// options returns the notes as the options of a payment or a refund.
func (n notes) options() []byte {
	return []byte("{" + strings.TrimSuffix(n.member("metadata"), ",") + "}")
}
