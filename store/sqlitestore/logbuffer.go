package sqlitestore

import (
	"errors"
	"sync"
	"syscall"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
)

// SQLite makes two system calls for each page that a commit adds to the log: one for the page, and
// then one for its header. Making one for many pages lets a busy writer finish about a fifth more.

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
		file = &bufferedLog{File: file, limit: 256 << 10}
	}
	return file, opened, err
}

// bufferedLog joins the consecutive writes of one commit. It depends on [durable]: SQLite then
// syncs the log before it shows a commit to any reader, so nothing stays in the buffer.
type bufferedLog struct {
	vfs.File
	limit     int
	buffering bool
	// The last page and its header stay apart from those that are joined. That header makes the
	// commit valid, so it must not reach the file if any write before it fails.
	joined, page, header extent
}

// extent is bytes that belong at an offset in the file.
type extent struct {
	offset int64
	data   []byte
}

func (e *extent) set(offset int64, data []byte) { *e = extent{offset, append(e.data[:0], data...)} }
func (e *extent) clear()                        { e.data = e.data[:0] }
func (e *extent) isEmpty() bool                 { return len(e.data) == 0 }

// commitBuffered commits the connection's transaction.
func (c *conn) commitBuffered() error {
	handle, _ := c.FileControl("main", sqlite3.FCNTL_JOURNAL_POINTER) // Without its handle, the log is not buffered.
	if log, ok := handle.(*bufferedLog); ok {
		log.buffering = true
		defer log.reset()
	}
	return c.run("COMMIT")
}

func (l *bufferedLog) reset() {
	l.buffering = false
	l.joined.clear()
	l.page.clear()
	l.header.clear()
}

func (l *bufferedLog) WriteAt(p []byte, offset int64) (int, error) {
	switch {
	case !l.buffering:
		return len(p), l.write(&extent{offset, p})
	case l.header.isEmpty() && offset+int64(len(p)) == l.page.offset:
		l.header.set(offset, p)
		return len(p), nil
	}
	for _, e := range [...]*extent{&l.header, &l.page} {
		if err := l.join(e); err != nil {
			return 0, err
		}
	}
	l.page.set(offset, p)
	return len(p), nil
}

func (l *bufferedLog) join(next *extent) error {
	if next.isEmpty() {
		return nil
	}
	if size := len(l.joined.data); next.offset != l.joined.offset+int64(size) || size >= l.limit {
		if err := l.write(&l.joined); err != nil {
			return err
		}
		l.joined.offset = next.offset
	}
	l.joined.data = append(l.joined.data, next.data...)
	next.clear()
	return nil
}

func (l *bufferedLog) write(e *extent) error {
	if e.isEmpty() {
		return nil
	}
	_, err := l.File.WriteAt(e.data, e.offset)
	e.clear()
	if err != nil {
		l.reset() // Or the reads of SQLite's rollback would flush the rest of the commit.
	}
	// The driver knows only ENOSPC as a full disk, and forgets any other cause before COMMIT returns.
	if errors.Is(err, syscall.EDQUOT) {
		return vfs.SystemError(err, sqlite3.FULL)
	}
	return err
}

func (l *bufferedLog) flush() error {
	for _, e := range [...]*extent{&l.joined, &l.page, &l.header} {
		if err := l.write(e); err != nil {
			return err
		}
	}
	return nil
}

// Sync also ends the buffering, since SQLite need not sync again after a later write.
func (l *bufferedLog) Sync(flags vfs.SyncFlag) error {
	l.buffering = false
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
