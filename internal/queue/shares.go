package queue

// shares counts the tasks under way, and decides how many more a group may start.
//
// Workers are divided in three steps: among destinations, then among a destination's accounts and
// among its event types, and then among the groups in each of those. At every step a part may hold
// half of what the other parts leave. So a part that hangs never holds more than half of its level,
// and whatever comes later finds workers free.
type shares struct {
	// limit is what one group may hold when it is alone. Each level above has twice as many.
	limit int
	held  map[share]int
}

// share is a set of groups. Only the fields that its level names are set.
type share struct {
	level                           level
	destination, account, eventType string
}

type level int

const (
	levelAll level = iota
	levelDestination
	levelAccount
	levelType
	levelGroup
	levels
)

// sharesOf returns the shares that a group counts in. First tries and retries count together.
func sharesOf(g Group) [levels]share {
	return [levels]share{
		{level: levelAll},
		{level: levelDestination, destination: g.Destination},
		{level: levelAccount, destination: g.Destination, account: g.Account},
		{level: levelType, destination: g.Destination, eventType: g.Type},
		{level: levelGroup, destination: g.Destination, account: g.Account, eventType: g.Type},
	}
}

// add counts n more tasks for g, or fewer if n is negative.
func (s *shares) add(g Group, n int) {
	for _, part := range sharesOf(g) {
		s.held[part] += n
		if s.held[part] == 0 {
			delete(s.held, part)
		}
	}
}

func (s *shares) running(g Group) int { return s.held[sharesOf(g)[levelGroup]] }

// room returns how many more tasks g may start.
func (s *shares) room(g Group) int {
	of := sharesOf(g)
	within := func(whole, part level, size int) int {
		own := s.held[of[part]]
		others := s.held[of[whole]] - own
		return (size-others+1)/2 - own
	}
	room := min(
		within(levelDestination, levelAccount, 4*s.limit), within(levelDestination, levelType, 4*s.limit),
		within(levelAccount, levelGroup, 2*s.limit), within(levelType, levelGroup, 2*s.limit),
	)
	// However many other groups of its destination hang, a group can still make progress.
	if s.held[of[levelGroup]] == 0 {
		room = max(room, 1)
	}
	room = min(room, within(levelAll, levelDestination, 8*s.limit))
	// So can a destination, however many others hang.
	if s.held[of[levelDestination]] == 0 {
		return max(room, 1)
	}
	return max(room, 0)
}
