package order

import (
	"slices"
	"time"
)

func with[T comparable](set []T, member T) []T {
	if slices.Contains(set, member) {
		return set
	}
	return append(set, member)
}

func without[T comparable](set []T, member T) []T {
	return slices.DeleteFunc(set, func(other T) bool { return other == member })
}

func withIf[T comparable](set []T, member T, belongs bool) []T {
	if belongs {
		return with(set, member)
	}
	return without(set, member)
}

// put sets a key in a map that may be nil.
func put[V comparable](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// find returns the first item that matches, or nil.
func find[T any](items []*T, matches func(*T) bool) *T {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i]
	}
	return nil
}

func cloneEach[T any](items []*T, clone func(*T) *T) []*T {
	clones := slices.Clone(items)
	for i, item := range clones {
		clones[i] = clone(item)
	}
	return clones
}

func shallowCopy[T any](item *T) *T { return new(*item) }

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
