package main

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// mostOpenFiles is no limit, since Windows allows a process millions of handles.
func mostOpenFiles() int { return math.MaxInt32 }

// tryLock locks the file until it is closed, unless another has the lock. A lock on Windows
// keeps readers out too, so it is on a byte far past the file's end.
func tryLock(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
