package sqlitestore

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// fakeLog is a file in memory.
type fakeLog struct {
	vfs.File
	data, synced []byte
	err          error
}

func (f *fakeLog) WriteAt(p []byte, offset int64) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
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
		buffered := &bufferedLog{File: under, committing: true}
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
				buffered.committing = true
			},
		})
	})
}

func TestABufferedLogHoldsNothingBackAfterASync(t *testing.T) {
	under := &fakeLog{}
	log := &bufferedLog{File: under, committing: true}
	require.NoError(t, log.Sync(0))
	_, err := log.WriteAt([]byte("padding"), 0)
	require.NoError(t, err)
	assert.Equal(t, "padding", string(under.data))
}

func TestAFailedCommitLeavesNothingInTheBuffer(t *testing.T) {
	under := &fakeLog{err: errors.New("no space")}
	log := &bufferedLog{File: under, committing: true}
	_, err := log.WriteAt([]byte("frame"), 0)
	require.NoError(t, err)
	require.ErrorIs(t, log.Sync(0), under.err)
	assert.Nil(t, under.synced)

	under.err = nil
	log.committing = true
	_, err = log.WriteAt([]byte("frame"), 0)
	require.NoError(t, err)
	log.reset()
	require.NoError(t, log.Sync(0))
	assert.Empty(t, under.data)
}

// countingFile counts the writes that reach a real file.
type countingFile struct {
	vfs.File
	writes int
}

func (f *countingFile) WriteAt(p []byte, offset int64) (int, error) {
	f.writes++
	return f.File.WriteAt(p, offset)
}

func TestACommitOfManyPagesTakesFewWrites(t *testing.T) {
	s := openAt(t, tempPath(t))
	counted := &countingFile{}
	require.NoError(t, s.writer.inTurn(t.Context(), func() error {
		handle, err := s.writer.FileControl("main", sqlite3.FCNTL_JOURNAL_POINTER)
		log := handle.(*bufferedLog)
		counted.File, log.File = log.File, counted
		return err
	}))
	_, err := s.Put(t.Context(), claim())
	require.NoError(t, err)

	counted.writes = 0
	w := claim()
	w.Body = bytes.Repeat([]byte("body"), 50<<10)
	_, err = s.Put(t.Context(), w)
	require.NoError(t, err)
	assert.InDelta(t, 3, counted.writes, 2)
	stored, err := s.Get(t.Context(), w.Key)
	require.NoError(t, err)
	assert.Equal(t, w.Body, stored.Body)
}
