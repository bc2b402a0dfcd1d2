package storetest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/anishathalye/porcupine"
	"github.com/stretchr/testify/require"

	"github.com/idem/idem/store"
)

// register is the model of one key. Its state and each output are a version. An
// input is a write, or a Get if it has no version.
var register = porcupine.Model{
	Init: func() any { return store.Version(0) },
	Step: func(state, input, output any) (bool, any) {
		if w := input.(store.Write); w.Version != 0 && w.Expect == state {
			state = w.Version
		}
		return output == state, state
	},
}

func linearizable(s *subject) {
	const clients, keys, callsPerKey = 8, 12, 12
	var order atomic.Int64 // a clock that never ties
	var histories [keys][clients][]porcupine.Operation

	// Two keys at a time, so that calls on one share batches with the other's.
	for pair := 0; pair < keys; pair += 2 {
		s.together(clients, func(client int) error {
			random := rand.New(rand.NewPCG(uint64(pair), uint64(client)))
			var seen [keys]store.Version
			for range 2 * callsPerKey {
				k := pair + random.IntN(2)
				w := randomCall(random, create(strconv.Itoa(k)), seen[k])
				op := porcupine.Operation{ClientId: client, Input: w, Call: order.Add(1)}
				version, err := s.call(w)
				if err != nil {
					return err
				}
				op.Output, op.Return, seen[k] = version, order.Add(1), version
				histories[k][client] = append(histories[k][client], op)
			}
			return nil
		})
	}
	for k := range histories {
		history := slices.Concat(histories[k][:]...)
		require.Equal(s, porcupine.Ok, porcupine.CheckOperationsTimeout(register, history, time.Minute),
			"no order of the %d calls on key %d explains their results", len(history), k)
	}
}

// randomCall turns the create w into a call by a client that last saw seen.
func randomCall(random *rand.Rand, w store.Write, seen store.Version) store.Write {
	switch random.IntN(6) {
	case 0: // a create
	case 1: // a renewal
		w.Expect, w.Version = seen, seen
	case 2, 3: // a Get
		w.Version = 0
	default:
		w.Expect = seen
	}
	w.Body = fmt.Append(nil, w.Version)
	return w
}

// call makes one call of the model, and checks that the body goes with the version.
func (s *subject) call(w store.Write) (version store.Version, err error) {
	var res store.Result
	if w.Version == 0 {
		res, err = s.store.Get(s.ctx, w.Key)
	} else {
		res, err = s.store.Put(s.ctx, w)
	}
	if err == nil && res.Found() && string(res.Body) != fmt.Sprint(res.Version) {
		err = fmt.Errorf("version %d came with the body of %s", res.Version, res.Body)
	}
	return res.Version, err
}
