package sqlitestore

import (
	"bytes"
	"os"
	"slices"
	"syscall"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/idem/idem/store"
)

// fakeLog is a file in memory.
type fakeLog struct {
	vfs.File
	data, synced []byte
}

func (f *fakeLog) WriteAt(p []byte, offset int64) (int, error) {
	f.data = append(f.data, make([]byte, max(0, int(offset)+len(p)-len(f.data)))...)
	return copy(f.data[offset:], p), nil
}

func (f *fakeLog) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(f.data).ReadAt(p, offset)
}

func (f *fakeLog) Sync(vfs.SyncFlag) error {
	f.synced = slices.Clone(f.data)
	return nil
}

func TestABufferedLogReadsAndSyncsWhatAPlainOneWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plain, under := &fakeLog{}, &fakeLog{}
		buffered := &bufferedLog{File: under, limit: 5, buffering: true}
		// The file is small, so that writes often touch or overlap.
		offsets := rapid.Int64Range(0, 12)
		t.Repeat(map[string]func(*rapid.T){
			"write": func(t *rapid.T) {
				p, offset := rapid.SliceOfN(rapid.Byte(), 1, 3).Draw(t, "bytes"), offsets.Draw(t, "offset")
				for _, file := range []vfs.File{plain, buffered} {
					n, err := file.WriteAt(p, offset)
					require.NoError(t, err)
					require.Len(t, p, n)
				}
				clear(p)
			},
			"read": func(t *rapid.T) {
				want, got, offset := make([]byte, 4), make([]byte, 4), offsets.Draw(t, "offset")
				_, wantErr := plain.ReadAt(want, offset)
				_, err := buffered.ReadAt(got, offset)
				require.Equal(t, wantErr, err)
				require.Equal(t, want, got)
			},
			"sync": func(t *rapid.T) {
				require.NoError(t, buffered.Sync(0))
				require.Equal(t, plain.data, under.synced)
				buffered.buffering = true
			},
		})
	})
}

func TestABufferedLogHoldsNothingBackAfterASync(t *testing.T) {
	under := &fakeLog{}
	log := &bufferedLog{File: under, buffering: true}
	require.NoError(t, log.Sync(0))
	_, err := log.WriteAt([]byte("padding"), 0)
	require.NoError(t, err)
	assert.Equal(t, "padding", string(under.data))
}

// watchedFile counts the writes that reach a real file, and fails the one with the number failAt.
type watchedFile struct {
	vfs.File
	writes, failAt int
	err            error
}

func (f *watchedFile) WriteAt(p []byte, offset int64) (int, error) {
	f.writes++
	n, err := f.File.WriteAt(p, offset)
	if f.writes == f.failAt {
		return n, f.err
	}
	return n, err
}

// watchLog makes a first commit, which starts the log, and then watches that.
func watchLog(t *testing.T, s *Store, watched *watchedFile) {
	_, err := s.Put(t.Context(), claim())
	require.NoError(t, err)
	require.NoError(t, s.writer.inTurn(t.Context(), func() error {
		handle, err := s.writer.FileControl("main", sqlite3.FCNTL_JOURNAL_POINTER)
		log := handle.(*bufferedLog)
		watched.File, log.File = log.File, watched
		return err
	}))
}

func TestACommitOfAHundredPagesTakesFourWrites(t *testing.T) {
	s := openAt(t, tempPath(t))
	watched := &watchedFile{}
	watchLog(t, s, watched)
	w := claim()
	w.Body = bytes.Repeat([]byte("body"), 100<<10)
	_, err := s.Put(t.Context(), w)
	require.NoError(t, err)
	assert.Equal(t, 4, watched.writes)
	stored, err := s.Get(t.Context(), w.Key)
	require.NoError(t, err)
	assert.Equal(t, w.Body, stored.Body)
}

// A write may fail although the file then has all of its bytes, as old ones can equal the new.
func TestACommitThatRunsOutOfSpaceIsNotThereAfterACrash(t *testing.T) {
	for _, cause := range []error{vfs.SystemError(syscall.ENOSPC, sqlite3.FULL), syscall.EDQUOT} {
		for failAt := 1; failAt <= 3; failAt++ {
			path := tempPath(t)
			s := openAt(t, path)
			watchLog(t, s, &watchedFile{failAt: failAt, err: cause})
			require.NoError(t, s.writer.inTurn(t.Context(), func() error {
				require.NoError(t, s.writer.Exec("BEGIN IMMEDIATE; CREATE TABLE refused AS SELECT randomblob(400 << 10)"))
				require.ErrorIs(t, classify(s.writer.commitBuffered()), store.ErrFull)
				s.writer.rollBack()
				return nil
			}))
			assert.Equal(t, 0, countAfterCrash(t, path, "sqlite_schema WHERE name = 'refused'"), "write %d failed", failAt)

			_, err := s.Put(t.Context(), claim())
			require.NoError(t, err)
			assert.Equal(t, 2, countAfterCrash(t, path, "records_v2"))
		}
	}
}

// countAfterCrash counts rows in a copy of the file and its log.
func countAfterCrash(t *testing.T, path, rows string) (count int) {
	copied := tempPath(t)
	for _, suffix := range []string{"", "-wal"} {
		data, err := os.ReadFile(path + suffix)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(copied+suffix, data, 0o600))
	}
	require.NoError(t, otherConnection(t, copied).QueryRow("SELECT count(*) FROM "+rows).Scan(&count))
	return count
}
