//go:build unix

package testserver

import (
	"fmt"
	"strconv"
	"strings"
)

// RedisCluster is a Redis Cluster that starts with three masters.
type RedisCluster struct {
	// URL names those three.
	URL   string
	Nodes []*Redis

	settings []string
	// meetings introduce a new node to each of Nodes.
	meetings [][]string
}

// StartRedisCluster starts each master as [StartRedis] does.
func StartRedisCluster(settings ...string) (*RedisCluster, error) {
	c := &RedisCluster{settings: append([]string{"cluster-enabled yes", "repl-diskless-sync-delay 0"}, settings...)}
	if err := c.start(); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *RedisCluster) start() error {
	const masters, slots = 3, 16384
	var addrs []string
	for i := range masters {
		node, err := c.join(
			[]string{"CLUSTER", "SET-CONFIG-EPOCH", strconv.Itoa(i + 1)},
			[]string{"CLUSTER", "ADDSLOTSRANGE", strconv.Itoa(i * slots / masters), strconv.Itoa((i+1)*slots/masters - 1)})
		if err != nil {
			return err
		}
		addrs = append(addrs, node.Addr)
	}
	c.URL = "redis://" + addrs[0] + "?addr=" + strings.Join(addrs[1:], "&addr=")
	return c.awaitAll("cluster_state:ok", "CLUSTER", "INFO")
}

// AddMaster adds a master that has no slots, and returns once every node knows it.
func (c *RedisCluster) AddMaster() (*Redis, error) {
	node, err := c.join()
	if err != nil {
		return nil, err
	}
	for _, known := range c.Nodes {
		id, err := known.Do("CLUSTER", "MYID")
		if err == nil {
			err = c.awaitAll(id, "CLUSTER", "NODES")
		}
		if err != nil {
			return nil, err
		}
	}
	return node, c.awaitAll("cluster_state:ok", "CLUSTER", "INFO")
}

// AddReplica adds a replica of master, and returns once it could take its place.
func (c *RedisCluster) AddReplica(master *Redis) (*Redis, error) {
	node, err := c.AddMaster()
	if err != nil {
		return nil, err
	}
	id, err := master.Do("CLUSTER", "MYID")
	if err == nil {
		_, err = node.Do("CLUSTER", "REPLICATE", id)
	}
	if err == nil {
		err = node.await("master_link_status:up", "INFO")
	}
	if err != nil {
		return nil, err
	}
	return node, c.awaitAll("slave "+id, "CLUSTER", "NODES")
}

// join starts a node, which runs the commands and then meets the others.
func (c *RedisCluster) join(commands ...[]string) (*Redis, error) {
	// The usual bus port, 10000 above the other, may be taken or out of range.
	bus, err := freePort()
	if err != nil {
		return nil, err
	}
	node, err := StartRedis(append([]string{fmt.Sprint("cluster-port ", bus)}, c.settings...)...)
	if err != nil {
		return nil, err
	}
	c.Nodes = append(c.Nodes, node)
	for _, command := range append(commands, c.meetings...) {
		if _, err := node.Do(command...); err != nil {
			return nil, err
		}
	}
	c.meetings = append(c.meetings, []string{"CLUSTER", "MEET", "127.0.0.1", strconv.Itoa(node.port), strconv.Itoa(bus)})
	return node, nil
}

func (c *RedisCluster) awaitAll(want string, command ...string) error {
	for _, node := range c.Nodes {
		if err := node.await(want, command...); err != nil {
			return err
		}
	}
	return nil
}

// Close ends every node and removes its data.
func (c *RedisCluster) Close() { closeAll(c.Nodes...) }

// StartShardedRedis starts a server that answers as a sharded one behind one address does:
// it is no cluster to a client, and refuses a command whose keys are in several slots.
func StartShardedRedis(settings ...string) (*Redis, error) {
	bus, err := freePort()
	if err != nil {
		return nil, err
	}
	node, err := StartRedis(append([]string{"cluster-enabled yes", fmt.Sprint("cluster-port ", bus), "rename-command CLUSTER hidden"}, settings...)...)
	if err != nil {
		return nil, err
	}
	if _, err := node.Do("hidden", "ADDSLOTSRANGE", "0", "16383"); err != nil {
		node.Close()
		return nil, err
	}
	return node, nil
}
