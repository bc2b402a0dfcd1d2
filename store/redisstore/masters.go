package redisstore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store/internal/batch"
)

const clusterSlots = 16384

// masters returns the servers that hold records. It fails if any is missing.
func (s *Store) masters(ctx context.Context) ([]rueidis.Client, error) {
	nodes := slices.Collect(maps.Values(s.client.Nodes()))
	if s.client.Mode() != rueidis.ClientModeCluster {
		return nodes, nil
	}
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()

	views, errs := make([]string, len(nodes)), make([]error, len(nodes))
	var asking sync.WaitGroup
	for i, node := range nodes {
		asking.Go(func() { views[i], errs[i] = node.Do(ctx, node.B().ClusterNodes().Build()).ToString() })
	}
	asking.Wait()

	var masters []rueidis.Client
	var served [clusterSlots]bool
	for i, view := range views {
		if markOwnSlots(view, served[:]) {
			masters = append(masters, nodes[i])
		}
	}
	if slot := slices.Index(served[:], false); slot >= 0 {
		missing := fmt.Errorf("no master of the cluster serves slot %d", slot)
		return nil, fmt.Errorf("redis: %w", batch.Unusable(errors.Join(append(errs, missing)...)))
	}
	return masters, nil
}

// markOwnSlots reads a node's own line in its reply to CLUSTER NODES, and reports
// whether it is a master.
func markOwnSlots(view string, served []bool) bool {
	const flagsAt, slotsAt = 2, 8
	for line := range strings.Lines(view) {
		fields := strings.Fields(line)
		if len(fields) < slotsAt || !strings.HasPrefix(fields[flagsAt], "myself,master") {
			continue
		}
		for _, slots := range fields[slotsAt:] {
			from, to, isRange := strings.Cut(slots, "-")
			if !isRange {
				to = from
			}
			// A slot on the move is in brackets, and does not parse.
			first, firstErr := strconv.ParseUint(from, 10, 14)
			last, lastErr := strconv.ParseUint(to, 10, 14)
			for slot := first; firstErr == nil && lastErr == nil && slot <= last; slot++ {
				served[slot] = true
			}
		}
		return true
	}
	return false
}
