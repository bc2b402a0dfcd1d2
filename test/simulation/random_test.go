package simulation

import (
	"hash/fnv"
	"math/rand/v2"
	"sync"
	"time"
)

// seeded makes every choice from the seed, the name of what it is for, and how often that name has
// come up. So one goroutine's choices do not shift when another overtakes it.
type seeded struct {
	seed uint64
	mu   sync.Mutex
	used map[uint64]uint64
}

type rng struct{ *rand.Rand }

func (s *seeded) rng(name ...string) rng {
	hash := fnv.New64a()
	for _, part := range name {
		hash.Write([]byte(part + "\x00"))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	sum := hash.Sum64()
	s.used[sum]++
	return rng{rand.New(rand.NewPCG(rand.NewPCG(s.seed, s.used[sum]).Uint64(), sum))}
}

func (r rng) chance(p float64) bool { return r.Float64() < p }

// latency lets the fake clock, and not the scheduler, decide most races.
func (r rng) latency() time.Duration { return time.Duration(1 + r.Int64N(int64(5*time.Millisecond))) }

func pick[T any](r rng, choices ...T) T { return choices[r.IntN(len(choices))] }
