package simulation

import (
	"hash/fnv"
	"math/rand/v2"
	"sync"
	"time"
)

// dice make every choice from the seed, the name of what it is for, and how often that name has come
// up. So one goroutine's choices do not shift when another overtakes it.
type dice struct {
	seed uint64
	mu   sync.Mutex
	used map[uint64]uint64
}

type roll struct{ *rand.Rand }

func (d *dice) roll(name ...string) roll {
	hash := fnv.New64a()
	for _, part := range name {
		hash.Write([]byte(part + "\x00"))
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	sum := hash.Sum64()
	d.used[sum]++
	return roll{rand.New(rand.NewPCG(rand.NewPCG(d.seed, d.used[sum]).Uint64(), sum))}
}

func (r roll) chance(p float64) bool { return r.Float64() < p }

// latency lets the fake clock, and not the scheduler, decide most races.
func (r roll) latency() time.Duration { return time.Duration(1 + r.Int64N(int64(5*time.Millisecond))) }

func pick[T any](r roll, choices ...T) T { return choices[r.IntN(len(choices))] }
