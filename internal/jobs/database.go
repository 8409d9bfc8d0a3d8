package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
	_ "modernc.org/sqlite" // registers the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

// Location is where jobs are kept: an SQLite file, a PostgreSQL database, or for the zero value nowhere.
type Location struct {
	file     string
	postgres *pgxpool.Config
}

// ParseLocation reads a file's path or a postgres:// URL. The text may hold a password, so no error repeats it.
func ParseLocation(text string) (Location, error) {
	switch {
	case text == "":
		return Location{}, nil
	case strings.HasPrefix(text, "postgres://") || strings.HasPrefix(text, "postgresql://"):
		config, err := pgxpool.ParseConfig(text)
		// With a / or a # in the password, the rest of it would pass for the database's name.
		if _, rest, _ := strings.Cut(text, "://"); err != nil || strings.Contains(rest[strings.IndexAny(rest+"/", "/#"):], "@") {
			return Location{}, errors.New("it is not a URL such as postgres://user:password@host:5432/name, with any @, / or # in the password written as %40, %2F or %23")
		}
		config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, databaseTimeout)
		return Location{postgres: config}, nil
	case strings.Contains(text, "://") || strings.Contains(text, "password=") || text == ":memory:":
		return Location{}, errors.New("it must be the path of an SQLite file, or a postgres:// URL")
	}
	file, err := filepath.Abs(text)
	return Location{file: file}, err
}

// String is fit for a log.
func (l Location) String() string {
	if l.postgres == nil {
		return l.file
	}
	server := l.postgres.ConnConfig
	return fmt.Sprintf("postgres://%s:%d/%s", server.Host, server.Port, server.Database)
}

func (l Location) isMissingFile() bool {
	_, err := os.Stat(l.file)
	return l.file != "" && errors.Is(err, fs.ErrNotExist)
}

// database is an open Location, with all that differs between the two kinds.
type database struct {
	*sql.DB
	driver  riverdriver.Driver[*sql.Tx]
	dialect goose.Dialect
	// lockRow ends a SELECT that holds its row until the transaction ends, and lockAll is a
	// statement that one transaction passes at a time. In SQLite, each holds the whole file anyway.
	lockRow, lockAll string
	closeListener    func()
	queue            *river.Client[*sql.Tx]
}

func (l Location) open(ctx context.Context) (*database, error) {
	if l.postgres != nil {
		listener, err := pgxpool.NewWithConfig(ctx, l.postgres.Copy())
		if err != nil {
			return nil, err
		}
		const connections = 8
		db := stdlib.OpenDB(*l.postgres.ConnConfig)
		db.SetMaxOpenConns(connections)
		db.SetMaxIdleConns(connections)
		return &database{
			DB: db, driver: riverdatabasesql.NewWithPgxListener(db, listener), dialect: goose.DialectPostgres,
			lockRow: " FOR UPDATE", lockAll: "SELECT pg_advisory_xact_lock(hashtext('slidesolver'))", closeListener: listener.Close,
		}, nil
	}
	// Whoever can read the file can read the jobs' ids.
	if err := os.MkdirAll(filepath.Dir(l.file), 0o700); err != nil {
		return nil, err
	}
	if l.isMissingFile() {
		if err := os.WriteFile(l.file, nil, 0o600); err != nil {
			return nil, err
		}
	}
	const settings = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_pragma=foreign_keys(on)"
	path := "/" + strings.TrimPrefix(filepath.ToSlash(l.file), "/") // C:/ needs one too
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: settings}).String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	return &database{DB: db, driver: riversqlite.New(db), dialect: goose.DialectSQLite3, lockAll: "SELECT 1", closeListener: func() {}}, nil
}

func (d *database) close() {
	d.closeListener()
	_ = d.Close() // all that was committed is stored already
}

// migrate brings River's tables and ours up to date. Replicas that start together take turns.
func (d *database) migrate(ctx context.Context, log *slog.Logger) error {
	if d.dialect == goose.DialectPostgres {
		turn, err := d.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = turn.Rollback() }()
		if _, err := turn.ExecContext(ctx, d.lockAll); err != nil {
			return err
		}
	}
	files, _ := fs.Sub(migrations, "migrations") // the name is valid
	ours, err := goose.NewProvider(d.dialect, d.DB, files, goose.WithTableName("jobs_schema"))
	if err != nil {
		return err
	}
	stored, known, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("the database has version %d of the schema, and this release knows only up to %d", stored, known)
	}
	rivers, err := rivermigrate.New(d.driver, &rivermigrate.Config{Logger: log})
	if err != nil {
		return err
	}
	if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	_, err = ours.Up(ctx)
	return err
}

// transact commits what work does, unless it fails.
func (d *database) transact(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := d.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}
