package jobs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // registers the driver
)

// sqliteFile is the file that a path led to when it was opened.
type sqliteFile struct {
	path   string
	opened fs.FileInfo
}

func openSQLite(path string) (*database, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	opened, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	db, err := connectSQLite(path)
	if err != nil {
		return nil, err
	}
	return &database{DB: db, engine: sqliteFile{path, opened}, dialect: dialect{
		name: goose.DialectSQLite3, driver: riversqlite.New(db), lockAll: "SELECT 1", secondsAgo: "datetime('now', '-%d seconds')",
	}}, nil
}

// createPrivate makes an empty file for its owner alone, because whoever can read a job's id can cancel it.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func connectSQLite(path string) (*sql.DB, error) {
	const settings = "mode=rw&_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=synchronous(extra)&_pragma=foreign_keys(on)"
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // C:/ needs one too
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: settings}).String())
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

func (sqliteFile) upgrade(ctx context.Context, db *sql.DB, migrate func(context.Context) error) error {
	// With a rollback journal, all that is committed is in the file itself, so a plain copy has it.
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = truncate`); err != nil {
		return fmt.Errorf("%w (if it is locked, a server of an earlier release may have it open)", err)
	}
	// In this mode the one connection keeps its lock between transactions, up to the first read after it.
	if _, err := db.ExecContext(ctx, `BEGIN EXCLUSIVE; PRAGMA locking_mode = exclusive; COMMIT`); err != nil {
		return err
	}
	if err := migrate(ctx); err != nil {
		return err
	}
	// A file has one process as a rule, so its units that are out were lost with the last, and need not
	// wait to be missed. If another process does have them, they run twice. On a full disk, they wait.
	_, _ = db.ExecContext(ctx, offerRunning)
	_, err := db.ExecContext(ctx, `PRAGMA locking_mode = normal; SELECT count(*) FROM jobs_schema`)
	return err
}

func (f sqliteFile) isReplaced() bool {
	now, err := os.Stat(f.path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(now, f.opened)
}

func (sqliteFile) close() {}

// Backup copies an SQLite database of any version, as it is at one moment, to a file that does not exist yet.
func (l Location) Backup(ctx context.Context, to string) error {
	if _, err := os.Stat(l.file); err != nil {
		return err
	}
	to, err := filepath.Abs(to) // or SQLite might take it for a URI
	if err != nil {
		return err
	}
	db, err := connectSQLite(l.file)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := createPrivate(to); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, to); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}
