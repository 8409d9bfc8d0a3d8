package jobs

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/rs/zerolog"
)

//go:embed migrations/*.sql
var migrations embed.FS

// schemaVersion is the number of the last migration.
const schemaVersion = 2

// database is an open Location.
type database struct {
	*sql.DB
	engine
	dialect
	config *Config
	queue  *river.Client[*sql.Tx]
	// working ends when no more units must be taken from this database.
	working     context.Context
	stopWorking context.CancelFunc
}

// engine is what SQLite and PostgreSQL do in ways of their own.
type engine interface {
	// upgrade calls migrate while no other process does, and does what else this kind of database needs.
	upgrade(ctx context.Context, db *sql.DB, migrate func(context.Context) error) error
	// isReplaced reports that a restart would no longer find what is written.
	isReplaced() bool
	close()
}

// dialect is where the SQL of the two differs.
type dialect struct {
	name   goose.Dialect
	driver riverdriver.Driver[*sql.Tx]
	// schema holds every table. SQLite has none.
	schema string
	// lockRow ends a SELECT that holds its row until the transaction ends, and lockAll is a
	// statement that one transaction passes at a time. In SQLite, each holds the whole file anyway.
	lockRow, lockAll string
	// secondsAgo is the format of a moment that can be compared with those of River.
	secondsAgo string
}

// open connects, and for a server also migrates. A command changes no schema, as older servers may be using it.
func (j *Jobs) open(ctx context.Context) (d *database, err error) {
	if location := j.config.Location; location.IsFile() {
		d, err = openSQLite(location.file)
	} else {
		d, err = openPostgres(ctx, location.postgres)
	}
	if err != nil {
		return nil, err
	}
	d.config = &j.config
	d.working, d.stopWorking = context.WithCancel(j.working)
	if j.config.isCommand() {
		err = d.checkVersion(ctx)
	} else {
		err = d.upgrade(ctx, d.DB, d.migrate)
	}
	if err == nil {
		d.queue, err = newQueue(worker{j, d})
	}
	if err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// close waits for the units under way to be given back.
func (d *database) close() {
	if d.stopWorking(); d.queue != nil {
		_ = d.queue.Stop(context.Background()) // fails only with its context
	}
	d.engine.close()
	_ = d.Close() // all that was committed is stored already
}

func (d *database) checkVersion(ctx context.Context) error {
	const advice = "a server of this release sets it up when it starts"
	var stored int64
	switch err := d.QueryRowContext(ctx, `SELECT max(version_id) FROM jobs_schema`).Scan(&stored); {
	case err != nil:
		return fmt.Errorf("the database's version cannot be read: %w; if it is new or of an earlier release, %s", err, advice)
	case stored < schemaVersion:
		return fmt.Errorf("the database is of an earlier release; %s", advice)
	}
	return refuseLater(stored)
}

func refuseLater(stored int64) error {
	if stored > schemaVersion {
		return fmt.Errorf("the database has version %d of the schema, and this release knows only up to %d", stored, schemaVersion)
	}
	return nil
}

// migrate brings River's tables and ours up to date.
func (d *database) migrate(ctx context.Context) error {
	files, _ := fs.Sub(migrations, "migrations") // the name is valid
	ours, err := goose.NewProvider(d.name, d.DB, files, goose.WithTableName("jobs_schema"))
	if err != nil {
		return err
	}
	stored, _, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if err := refuseLater(stored); err != nil {
		return err
	}
	rivers, err := rivermigrate.New(d.driver, &rivermigrate.Config{Logger: riverLog(d.config.Log), Schema: d.schema})
	if err != nil {
		return err
	}
	if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	_, err = ours.Up(ctx)
	return err
}

// riverLog passes on River's warnings and errors.
func riverLog(log zerolog.Logger) *slog.Logger {
	return slog.New(untimed{zerolog.NewSlogHandler(log.Level(max(log.GetLevel(), zerolog.WarnLevel)))})
}

// untimed is for a logger that adds the time to each line itself.
type untimed struct{ slog.Handler }

func (u untimed) Handle(ctx context.Context, record slog.Record) error {
	record.Time = time.Time{}
	return u.Handler.Handle(ctx, record)
}

func (u untimed) WithAttrs(attrs []slog.Attr) slog.Handler {
	return untimed{u.Handler.WithAttrs(attrs)}
}
func (u untimed) WithGroup(name string) slog.Handler { return untimed{u.Handler.WithGroup(name)} }

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// collect reads all rows of a query, so that its connection is free again when they are used.
func collect[T any](ctx context.Context, from querier, scan func(*sql.Rows, *T) error, query string, args ...any) (all []T, err error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var next T
		if err := scan(rows, &next); err != nil {
			return nil, err
		}
		all = append(all, next)
	}
	return all, rows.Err()
}

// transact commits what work does, unless it fails.
func transact(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}
