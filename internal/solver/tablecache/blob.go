package tablecache

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"slidesolver/internal/memory"
	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
	"slidesolver/internal/solver/pdb"
)

// Info describes one table.
type Info struct {
	// Name is the file's name without its suffix, and says the table's shape, tiles and blank
	// cell. In a Building, Evicted or Failed event, it names a whole set.
	Name  string
	Shape sliding.Shape
	Bytes int64
}

// EventKind is what happened to a table.
type EventKind string

// The kinds of event.
const (
	// Building comes before the tables of a set that will take a second or more.
	Building EventKind = "building"
	Built    EventKind = "built"
	Loaded   EventKind = "loaded"
	Evicted  EventKind = "evicted"
	// Damaged means that a cached file failed its checks, and will be rebuilt.
	Damaged EventKind = "damaged"
	// NotSaved means that a table is in use but could not be cached.
	NotSaved EventKind = "not_saved"
	// Failed means that a background build ended with an error.
	Failed EventKind = "failed"
)

// Event tells the cache's owner about its work, for logs and metrics.
type Event struct {
	Kind  EventKind
	Table Info
	Took  time.Duration
	// Err is the cause of Damaged, NotSaved and Failed.
	Err error
}

// Callers choose shapes and goals, so builds in the background stop being
// saved when the directory holds this much.
const maxStoredBytes = 2 << 30

var (
	errNotStored = errors.New("the tables are not in the cache directory")
	errStoreFull = errors.New("the cache directory is at its limit of 2 GiB")
)

// blob is a pdb.Blob in memory. Closing its account frees it.
type blob struct {
	name    string
	bytes   []byte
	account *memory.Account
	// sets counts the holders of the blob. The cache's mutex guards it.
	sets int
}

func (b *blob) info() Info { return infoOf(b.name, int64(len(b.bytes))) }

func infoOf(name string, bytes int64) Info {
	info := Info{Name: name, Bytes: bytes}
	_, _ = fmt.Sscanf(name, "%dx%d-", &info.Shape.Width, &info.Shape.Height) // every blob's name starts so
	return info
}

// newBlob opens an account for fill, and closes it unless that succeeds.
func (c *Cache) newBlob(name string, fill func(*memory.Account) ([]byte, error)) (b *blob, err error) {
	account := c.config.Ledger.Open()
	defer func() {
		if b == nil {
			account.Close()
		}
	}()
	bytes, err := fill(account)
	if err != nil {
		return nil, err
	}
	return &blob{name: name, bytes: bytes, account: account}, nil
}

func (c *Cache) build(l *limit.Limiter, recipe pdb.Blob, progress func(share float64)) (*blob, error) {
	return c.newBlob(recipe.Name, func(account *memory.Account) ([]byte, error) { return recipe.Build(l, account, progress) })
}

// load reads a blob from its file. One that is missing or fails its checks is errNotStored.
func (c *Cache) load(l *limit.Limiter, recipe pdb.Blob) (*blob, error) {
	started, stored := time.Now(), c.store.size(recipe.Name)
	if stored <= 0 {
		return nil, errNotStored
	}
	size := cmp.Or(recipe.Bytes, min(stored, recipe.MaxBytes))
	b, err := c.newBlob(recipe.Name, func(account *memory.Account) ([]byte, error) {
		bytes, err := memory.Make[byte](account, int(size))
		if err != nil {
			return nil, err
		}
		return bytes, c.store.read(l, recipe.Name, bytes)
	})
	switch {
	case errors.Is(err, errDamaged):
		c.config.Notify(Event{Kind: Damaged, Table: infoOf(recipe.Name, size), Err: err})
		return nil, errNotStored
	case err == nil:
		c.config.Notify(Event{Kind: Loaded, Table: b.info(), Took: time.Since(started)})
	}
	return b, err
}

// buildLarge is build for a blob that is worth an event.
func (c *Cache) buildLarge(l *limit.Limiter, recipe pdb.Blob, progress func(share float64)) (*blob, error) {
	started := time.Now()
	b, err := c.build(l, recipe, progress)
	if err == nil {
		c.config.Notify(Event{Kind: Built, Table: b.info(), Took: time.Since(started)})
	}
	return b, err
}

// buildAndSave builds a blob of a large set, and saves it if it can.
func (c *Cache) buildAndSave(l *limit.Limiter, recipe pdb.Blob) (*blob, error) {
	b, err := c.buildLarge(l, recipe, func(float64) {})
	if err != nil || c.store == "" {
		return b, err
	}
	files, _ := c.store.list() // writing will say what is wrong with the directory
	total := int64(len(b.bytes))
	for _, file := range files {
		total += file.Bytes
	}
	notSaved := errStoreFull
	if total <= maxStoredBytes {
		notSaved = c.store.write(l, b.name, b.bytes)
	}
	if notSaved != nil {
		c.config.Notify(Event{Kind: NotSaved, Table: b.info(), Err: notSaved})
	}
	return b, nil
}

// ensureStored makes sure that a blob's file is there and sound.
func (c *Cache) ensureStored(l *limit.Limiter, recipe pdb.Blob, progress func(share float64)) error {
	loaded, err := c.load(l, recipe)
	if err == nil {
		loaded.account.Close()
	}
	if !errors.Is(err, errNotStored) {
		return err
	}
	built, err := c.buildLarge(l, recipe, progress)
	if err != nil {
		return err
	}
	defer built.account.Close()
	return c.store.write(l, built.name, built.bytes)
}
