package main

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/redis/rueidis"

	"github.com/idem/idem/cmd/idem/internal/config"
	"github.com/idem/idem/downstream"
	"github.com/idem/idem/internal/fingerprint"
	"github.com/idem/idem/provider"
	"github.com/idem/idem/provider/idemstripe"
)

// limitBenchmarks put in idem's place a program that does only the core of its work. Their ratios show
// what is left to gain from tuning all the rest.
func limitBenchmarks() []benchmark {
	limit := func(base benchmark, part setup) benchmark {
		base.name, base.ours, base.large = base.name+"_limit", part, true
		return base
	}
	onSQLite := paymentBenchmarks("sqlite", nil, textbookCheckoutOn(textbookOnSQLite))
	onPostgres := paymentBenchmarks("postgres", nil, textbookCheckoutOn(textbookOnPostgres))
	sqlite, postgres := rowsAlone(openSQLite), rowsAlone(postgresWith(0, ""))
	return []benchmark{
		limit(memoryBenchmarks()[0], newKeys(hashesInProcess)), limit(memoryBenchmarks()[1], replays(hashesInProcess)),
		limit(gatewayBenchmarks()[0], newKeys(behind(hashingProxy))),
		limit(postgresBenchmarks()[0], newKeys(textbookOn(batchedKeys))),
		limit(redisBenchmarks()[0], newKeys(textbookOn(pipelinedKeys))),
		limit(onSQLite[0], payments(sqlite)), limit(onSQLite[1], refunds(sqlite)),
		limit(onPostgres[0], payments(postgres)), limit(onPostgres[1], refunds(postgres)),
		limit(transportBenchmarks()[0], providerCalls(keyAndSort)), limit(transportBenchmarks()[1], providerCalls(keyAndSort)),
	}
}

func hashesInProcess(s *fixture) (api, error) { return httpAPI(s, hashesAndMap), nil }

// hashingProxy is the bare proxy behind hashesAndMap, with the gateway's headers and its line of log.
func hashingProxy(s *fixture, upstream string) (string, error) {
	logger, err := fileLogger(s, config.Log{})
	target, targetErr := url.Parse(upstream)
	guarded := hashesAndMap(reverseProxy(s, target, func(r *httputil.ProxyRequest) {
		r.Out.Header["Idem-Origin"], r.Out.Header["Idem-First-Seen"] = r.In.Header[keyHeader], []string{time.Now().Format(time.RFC3339)}
	}))
	return listen(s, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began := time.Now()
		guarded.ServeHTTP(w, r)
		line := slog.NewRecord(time.Now(), slog.LevelInfo, "request", 0)
		line.AddAttrs(slog.String("path", r.URL.Path), slog.Duration("took", time.Since(began)), slog.String("key", r.Header.Get(keyHeader)))
		_ = logger.Handler().Handle(r.Context(), line)
	})), errors.Join(err, targetErr)
}

// hashesAndMap takes a request's fingerprints and origin, and keeps them with its response. It has
// no claim, lease, clock, context, limit or header.
func hashesAndMap(next http.Handler) http.Handler {
	rules, _ := fingerprint.Compile(fingerprint.Fields{}) // no fields, so none is wrong
	seed, shards := maphash.MakeSeed(), make([]struct {
		sync.Mutex
		records map[string][]byte
	}, 256)
	for i := range shards {
		shards[i].records = map[string][]byte{}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		subject := fingerprint.Subject{Rules: &rules, Request: r, Body: requestBody}
		exact := subject.Exact()
		origin := downstream.Origin(nil, "request", "", r.Header.Get(callerHeader), "", r.Header.Get(keyHeader))
		shard := &shards[maphash.String(seed, origin)%uint64(len(shards))]
		shard.Lock()
		record := shard.records[origin]
		shard.Unlock()
		if response, ok := bytes.CutPrefix(record, exact[:]); ok {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusCreated)
			_, _ = w.Write(response[len(fingerprint.Sum{}):])
			return
		}
		sum, _ := subject.Sum() // the body is shallow
		next.ServeHTTP(w, r)
		record = slices.Concat(exact[:], sum[:], responseBody)
		shard.Lock()
		defer shard.Unlock()
		shard.records[origin] = record
	})
}

// redisKeys makes the least writes that fence a holder and list a request that is running. It
// keeps no clock, and as little as Fiber does.
type redisKeys struct{ rueidis.Client }

// pipelinedKeys sends concurrent commands together, so that they share a sync.
func pipelinedKeys(s *fixture) (keyTable, error) {
	address, err := startRedis(s)
	if err != nil {
		return nil, err
	}
	option := rueidis.MustParseURL(address)
	option.PipelineMultiplex, option.AlwaysPipelining = -1, true
	client, err := rueidis.NewClient(option)
	if err == nil {
		s.cleanup(client.Close)
	}
	return redisKeys{client}, err
}

func (r redisKeys) claim(ctx context.Context, caller, key string, _ []byte) (*keyRow, error) {
	replies := r.DoMulti(ctx,
		r.B().Set().Key(caller+key).Value(key).Nx().Build(),
		r.B().Zadd().Key("running").ScoreMember().ScoreMember(0, caller+key).Build())
	return nil, errors.Join(replies[0].Error(), replies[1].Error())
}

// fencedSet refuses the write of a holder that has been taken over. WATCH would take another round trip.
var fencedSet = rueidis.NewLuaScript(`if redis.call('GET', KEYS[1]) == ARGV[1] then
	redis.call('ZREM', KEYS[2], KEYS[1])
	return redis.call('SET', KEYS[1], ARGV[2], 'EX', '86400')
end`)

func (r redisKeys) complete(ctx context.Context, caller, key string, row *keyRow) error {
	return fencedSet.Exec(ctx, r, []string{caller + key, "running"}, []string{key, string(row.body)}).Error()
}

// keyAndSort adds to a bare call a key, a deadline, the request's fingerprint and a reading of the
// reply. It cannot retry or tell whether a call has left, and keeps nothing.
func keyAndSort(base http.RoundTripper) call {
	client, sort := &http.Client{Transport: base}, idemstripe.Profile().Sort
	return func(request func(context.Context) *http.Request) ([]byte, error) {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		r := request(ctx)
		key, keyErr := downstream.Key(r.Header.Get(keyHeader), "stripe", "charge")
		form := make([]byte, r.ContentLength)
		_, formErr := io.ReadFull(r.Body, form)
		_, sumErr := (&fingerprint.Subject{Rules: new(fingerprint.Rules), Request: r, Body: form}).Sum()
		r.Header[keyHeader], r.Body = []string{key}, io.NopCloser(bytes.NewReader(form))
		body, err := bodyOf(client.Do(r))
		verdict := sort(&provider.Reply{Request: r, Status: http.StatusOK, Body: body})
		return body, errors.Join(keyErr, formErr, sumErr, err, wantSucceeded(verdict.Outcome))
	}
}
