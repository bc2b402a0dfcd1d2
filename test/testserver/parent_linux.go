package testserver

import "syscall"

// endWithParent leaves no server behind when a test binary is killed.
func endWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
