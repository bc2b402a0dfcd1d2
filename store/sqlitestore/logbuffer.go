package sqlitestore

import (
	"cmp"
	"sync"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// SQLite makes two system calls for each page that a commit adds to the log. Making one for many
// pages lets a busy writer finish about a fifth more.

const logBufferSize = 256 << 10

// bufferingVFS returns the name of a file system that opens each log as a [bufferedLog].
var bufferingVFS = sync.OnceValue(func() string {
	const name = "idem-buffered-log"
	vfs.Register(name, logOpener{vfs.Find("os").(vfs.VFSFilename)})
	return name
})

type logOpener struct{ vfs.VFSFilename }

func (o logOpener) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, opened, err := o.VFSFilename.OpenFilename(name, flags)
	if err == nil && flags&vfs.OPEN_WAL != 0 {
		file = &bufferedLog{File: file}
	}
	return file, opened, err
}

// bufferedLog joins the consecutive writes of one commit. SQLite syncs the log before it shows a
// commit to any reader, so none can miss what is still in the buffer.
type bufferedLog struct {
	vfs.File
	committing bool
	// joined is the writes so far but the last, which stays apart because SQLite writes a page before its header.
	joined, last extent
}

// extent is bytes that belong at an offset in the file.
type extent struct {
	offset int64
	data   []byte
}

func (e *extent) end() int64 { return e.offset + int64(len(e.data)) }

// commitBuffered commits the connection's transaction.
func (c *conn) commitBuffered() error {
	handle, _ := c.FileControl("main", sqlite3.FCNTL_JOURNAL_POINTER) // Without its handle, the log is not buffered.
	if log, ok := handle.(*bufferedLog); ok {
		log.committing = true
		// What a failed commit leaves must never be written, since another process may have the lock by then.
		defer log.reset()
	}
	return c.run("COMMIT")
}

func (l *bufferedLog) reset() {
	l.committing = false
	l.joined.data = l.joined.data[:0]
	l.last.data = l.last.data[:0]
}

func (l *bufferedLog) WriteAt(p []byte, offset int64) (int, error) {
	if !l.committing {
		return l.File.WriteAt(p, offset)
	}
	next := extent{offset, p}
	if next.end() == l.last.offset {
		return len(p), l.join(next)
	}
	err := l.join(l.last)
	l.last = extent{offset, append(l.last.data[:0], p...)}
	return len(p), err
}

func (l *bufferedLog) join(next extent) (err error) {
	if next.offset != l.joined.end() || len(l.joined.data) >= logBufferSize {
		err = l.write(&l.joined)
		l.joined.offset = next.offset
	}
	l.joined.data = append(l.joined.data, next.data...)
	return err
}

func (l *bufferedLog) write(e *extent) (err error) {
	if len(e.data) > 0 {
		_, err = l.File.WriteAt(e.data, e.offset)
	}
	e.data = e.data[:0]
	return err
}

func (l *bufferedLog) flush() error {
	err := l.join(l.last)
	l.last.data = l.last.data[:0]
	return cmp.Or(err, l.write(&l.joined))
}

// Sync also ends the buffering, since SQLite may pad the log afterwards and never sync that.
func (l *bufferedLog) Sync(flags vfs.SyncFlag) error {
	l.committing = false
	if err := l.flush(); err != nil {
		return err
	}
	return l.File.Sync(flags)
}

func (l *bufferedLog) ReadAt(p []byte, offset int64) (int, error) {
	if err := l.flush(); err != nil {
		return 0, err
	}
	return l.File.ReadAt(p, offset)
}
