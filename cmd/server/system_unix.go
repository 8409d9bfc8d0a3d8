//go:build unix

package main

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// mostOpenFiles is the process's limit on file descriptors, which Go has raised as far as it may.
func mostOpenFiles() int {
	var files unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &files) != nil {
		return math.MaxInt32
	}
	return int(min(files.Cur, math.MaxInt32))
}

// tryLock locks the file until it is closed. It fails only if another has the lock.
func tryLock(file *os.File) bool {
	return !errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
