package budget

import (
	"testing"
	"testing/fstest"
)

func TestChooseMemory(t *testing.T) {
	const mib, gib = 1 << 20, 1 << 30
	for _, c := range []struct {
		asked  int64
		bounds bounds
		want   int64
		source string
	}{
		{0, bounds{16 * gib, 256 * mib, true}, 256 * mib, "container"},
		{128 * mib, bounds{16 * gib, 256 * mib, true}, 128 * mib, "flag"},
		{gib, bounds{16 * gib, 256 * mib, true}, 256 * mib, "container"},
		{8 * gib, bounds{machine: 16 * gib}, 8 * gib, "flag"},
		{32 * gib, bounds{machine: 16 * gib}, 16 * gib, "machine"},
		{0, bounds{machine: 8 * gib}, 2 * gib, "machine"},
		{0, bounds{machine: 212 * mib}, 106 * mib, "machine"},
		{0, bounds{64 * gib, 1 << 62, true}, 4 * gib, "machine"},
		{0, bounds{64 * gib, 60 * gib, false}, 4 * gib, "parent cgroup"},
		{0, bounds{}, 256 * mib, "default"},
	} {
		if got, source := c.bounds.choose(c.asked); got != c.want || source != c.source {
			t.Errorf("%+v gave %d from the %s", c, got, source)
		}
	}
}

func TestOnlyALimitOnOurOwnCgroupIsOurs(t *testing.T) {
	for _, c := range []struct {
		membership, limited, unlimited string
		want                           bool
	}{
		{"0::/", "memory.max", "other", true},
		{"0::/pod/us", "pod/us/memory.max", "pod/memory.max", true},
		{"0::/pod/us", "pod/memory.max", "pod/us/memory.max", false},
		{"1:cpu:/\n4:memory:/pod/us", "memory/memory.limit_in_bytes", "other", true},
		{"4:memory:/pod/us\n0::/", "memory/memory.limit_in_bytes", "memory/pod/us/memory.limit_in_bytes", false},
	} {
		root := fstest.MapFS{
			"proc/self/cgroup":             {Data: []byte(c.membership + "\n")},
			"sys/fs/cgroup/" + c.limited:   {Data: []byte("4096\n")},
			"sys/fs/cgroup/" + c.unlimited: {Data: []byte("max\n")},
		}
		if isOwnLimit(root, 4096) != c.want {
			t.Errorf("%+v was taken the other way", c)
		}
	}
}
