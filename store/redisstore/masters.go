package redisstore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redis/rueidis"

	"github.com/idem/idem/store"
	"github.com/idem/idem/store/internal/batch"
)

const clusterSlots = 16384

var errMoving = fmt.Errorf("%w: the cluster is moving slots, so a scan could miss records: try again when it has finished", store.ErrBusy)

// master is a server that holds records.
type master struct {
	rueidis.Client
	// assignment is empty outside a cluster.
	assignment assignment
}

// assignment is the slots that a cluster's master says it serves.
type assignment struct {
	// epoch grows when it takes a slot, so it tells one that left and came back.
	epoch string
	// slots has numbers and ranges and, in brackets, the slots that are on the move.
	slots string
}

// masters fails if any is missing.
func (s *Store) masters(ctx context.Context) ([]master, error) {
	var nodes []master
	for _, node := range s.client.Nodes() {
		nodes = append(nodes, master{Client: node})
	}
	if s.client.Mode() != rueidis.ClientModeCluster {
		return nodes, nil
	}
	errs := make([]error, len(nodes))
	var asking sync.WaitGroup
	for i := range nodes {
		asking.Go(func() { nodes[i].assignment, errs[i] = assignmentOf(ctx, nodes[i]) })
	}
	asking.Wait()

	var served [clusterSlots]bool
	for _, node := range nodes {
		node.assignment.mark(served[:])
	}
	if slot := slices.Index(served[:], false); slot >= 0 {
		missing := fmt.Errorf("no master of the cluster serves slot %d", slot)
		return nil, fmt.Errorf("redis: %w", batch.Unusable(errors.Join(append(errs, missing)...)))
	}
	return slices.DeleteFunc(nodes, func(node master) bool { return node.assignment.slots == "" }), nil
}

// checkSlotsStayed returns an error if any key may have left m since it was found.
func (m master) checkSlotsStayed(ctx context.Context) error {
	if m.assignment == (assignment{}) {
		return nil
	}
	now, err := assignmentOf(ctx, m)
	if err == nil && (now != m.assignment || strings.Contains(now.slots, "[")) {
		return errMoving
	}
	return err
}

// assignmentOf reads a node's own line in its reply to CLUSTER NODES. A replica has no assignment.
func assignmentOf(ctx context.Context, node rueidis.Client) (assignment, error) {
	const flagsAt, epochAt, slotsAt = 2, 6, 8
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	view, err := node.Do(ctx, node.B().ClusterNodes().Build()).ToString()
	for line := range strings.Lines(view) {
		if fields := strings.Fields(line); len(fields) >= slotsAt && strings.HasPrefix(fields[flagsAt], "myself,master") {
			return assignment{fields[epochAt], strings.Join(fields[slotsAt:], " ")}, nil
		}
	}
	return assignment{}, err
}

func (s assignment) mark(served []bool) {
	for slots := range strings.FieldsSeq(s.slots) {
		from, to, isRange := strings.Cut(slots, "-")
		if !isRange {
			to = from
		}
		// A slot on the move does not parse.
		first, firstErr := strconv.ParseUint(from, 10, 14)
		last, lastErr := strconv.ParseUint(to, 10, 14)
		for slot := first; firstErr == nil && lastErr == nil && slot <= last; slot++ {
			served[slot] = true
		}
	}
}
