package chaos

import (
	"math/rand/v2"
	"time"

	"github.com/stretchr/testify/require"
)

// fault strikes an instance or its store, and is over when it returns.
type fault struct {
	name   string
	strike func(in *instance, lasting time.Duration)
}

const (
	killInstance = "instance killed"
	killDatabase = "database killed"
)

// faults returns one round, in a random order. A kill would empty the memory store, which is spared it.
func (c *cluster) faults(instanceKills int) []fault {
	round := []fault{
		{"instance paused", func(in *instance, d time.Duration) { hold(in.process.Load().Pause, d, in.process.Load().Resume) }},
		{"cut off from upstream and providers", func(_ *instance, d time.Duration) { hold(c.toEnvironment.cut, d, c.toEnvironment.restore) }},
	}
	if !c.isDurable() {
		return round
	}
	for range instanceKills {
		round = append(round, fault{killInstance, func(in *instance, _ time.Duration) {
			in.process.Swap(nil).Kill()
			c.serve(in)
		}})
	}
	if c.database != nil {
		round = append(round,
			fault{killDatabase, func(*instance, time.Duration) {
				c.database.Kill()
				require.NoError(c.t, c.database.Start())
			}},
			fault{"database paused", func(_ *instance, d time.Duration) { hold(c.database.Pause, d, c.database.Resume) }},
			fault{"cut off from database", func(in *instance, d time.Duration) { hold(in.toStore.cut, d, in.toStore.restore) }},
		)
	}
	rand.Shuffle(len(round), func(i, j int) { round[i], round[j] = round[j], round[i] })
	return round
}

func hold(begin func(), lasting time.Duration, end func()) {
	begin()
	time.Sleep(lasting)
	end()
}
