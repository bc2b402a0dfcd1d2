package testserver

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const inMountNamespace = "IDEM_TEST_IN_MOUNT_NAMESPACE"

// Disk is a small file system that only one test and its child processes see.
type Disk struct{ Dir string }

// OnSmallDisk runs test with a real file system of so many bytes. To mount it without
// privileges, it runs t again in a process with namespaces of its own.
func OnSmallDisk(t *testing.T, size int, test func(Disk)) {
	if os.Getenv(inMountNamespace) == "" {
		rerunInMountNamespace(t)
		return
	}
	disk := Disk{t.TempDir()}
	if err := syscall.Mount("tmpfs", disk.Dir, "tmpfs", 0, "size="+strconv.Itoa(size)); err != nil {
		t.Skipf("this system lets no test mount a file system: %v", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk.Dir, syscall.MNT_DETACH) }) // The namespace ends with the process anyway.
	test(disk)
}

func rerunInMountNamespace(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$") //nolint:gosec // It is this test's own binary.
	cmd.Env = append(os.Environ(), inMountNamespace+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Unshareflags: syscall.CLONE_NEWNS,
		Cloneflags:   syscall.CLONE_NEWUSER,
		UidMappings:  []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings:  []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		t.Fatalf("%s", output)
	}
	if err != nil || strings.Contains(string(output), "--- SKIP: "+t.Name()+" ") {
		t.Skipf("this system gives no test a file system of its own: %v\n%s", err, output)
	}
}

// Fill takes all the room that is left, as another program's log would.
func (d Disk) Fill(t *testing.T) {
	t.Helper()
	file, err := os.OpenFile(filepath.Join(d.Dir, "filler"), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) || file.Close() != nil {
		t.Fatalf("filling the disk: %v", err)
	}
}

// Free gives back the room that Fill took.
func (d Disk) Free(t *testing.T) {
	t.Helper()
	if err := os.Remove(filepath.Join(d.Dir, "filler")); err != nil {
		t.Fatal(err)
	}
}
