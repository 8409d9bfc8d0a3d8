package jobs

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
)

const (
	// With the one for LISTEN, sixteen replicas fit in PostgreSQL's default of 100.
	connections = 5
	// The server ends a transaction that is silent for this long, and a statement that waits this long for a lock.
	// Without the second, a frozen replica's waiting statements would each take the lock in turn.
	lockPatience = databaseTimeout - time.Second
	lockSchema   = `SELECT pg_advisory_xact_lock(hashtext(current_setting('search_path')))`
)

// postgres keeps every table in a schema of its own, because River fails and
// removes the jobs of any other program that it finds in its tables.
type postgres struct {
	// home is the schema that the connection's own settings lead to, and own is ours.
	home, own string
	listener  *pgxpool.Pool
}

func openPostgres(ctx context.Context, config *pgxpool.Config) (*database, error) {
	config = config.Copy()
	// A connection to a standby would stay in the pool after the address had gone back to the primary.
	config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	home, err := homeSchema(ctx, config.ConnConfig)
	if err != nil {
		return nil, err
	}
	p := &postgres{home: home, own: ownSchema(home)}
	if p.listener, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	session := config.ConnConfig.Copy()
	session.Tracer = statementTimeout{}
	db := stdlib.OpenDB(*session, stdlib.OptionAfterConnect(p.startSession), stdlib.OptionShouldPing(isBroken))
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	db.SetConnMaxIdleTime(30 * time.Second)
	db.SetConnMaxLifetime(5 * time.Minute)
	return &database{DB: db, engine: p, dialect: dialect{
		name: goose.DialectPostgres, driver: riverdatabasesql.NewWithPgxListener(db, p.listener), schema: p.own,
		lockRow: " FOR UPDATE", lockAll: lockSchema, secondsAgo: "now() - interval '%d seconds'",
	}}, nil
}

// statementTimeout bounds the statements that have no deadline. River fetches
// units with none, and would wait for good on a connection that has fallen silent.
type statementTimeout struct{}

func (key statementTimeout) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	if _, hasDeadline := ctx.Deadline(); hasDeadline {
		return ctx
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	return context.WithValue(ctx, key, cancel)
}

func (key statementTimeout) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryEndData) {
	if cancel, ok := ctx.Value(key).(context.CancelFunc); ok {
		cancel()
	}
}

// isBroken is the pool's ping of an idle connection, with a timeout for the same
// reason. That closes the connection, so the pool's own ping then fails at once.
func isBroken(ctx context.Context, idle stdlib.ShouldPingParams) bool {
	if idle.IdleDuration <= time.Second {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	return idle.Conn.Ping(ctx) != nil
}

func homeSchema(ctx context.Context, config *pgx.ConnConfig) (home string, err error) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	defer conn.Close(ctx)
	return home, conn.QueryRow(ctx, `SELECT coalesce(current_schema(), 'public')`).Scan(&home)
}

// plainName is short and plain enough for River to take it as the end of a schema's name.
var plainName = regexp.MustCompile(`^[a-z0-9_]{1,29}$`)

// ownSchema keeps deployments apart that have different search paths in one database. Its name is
// not the program's, because a schema that is named like a role comes first in that role's search path.
func ownSchema(home string) string {
	const usual = "slidesolver_jobs"
	switch {
	case home == "public" || home == usual:
		return usual
	case plainName.MatchString(home):
		return usual + "_" + home
	}
	return fmt.Sprintf("%s_%.8x", usual, sha256.Sum256([]byte(home)))
}

// startSession overrides what the server's or the role's defaults may be. These
// are statements, because a pooler refuses most parameters at the connection's start.
func (p *postgres) startSession(ctx context.Context, conn *pgx.Conn) error {
	_, err := conn.Exec(ctx, fmt.Sprintf(`SET search_path = %s;
		SET idle_in_transaction_session_timeout = %[2]d; SET lock_timeout = %[2]d;
		SET default_transaction_isolation = 'read committed';
		SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
		p.own, lockPatience.Milliseconds()))
	return err
}

// upgrade holds its lock in a transaction of its own, since River's migrations cannot share one.
// That is kept from falling silent only while this process runs, so a frozen one loses the lock.
func (p *postgres) upgrade(ctx context.Context, db *sql.DB, migrate func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	turn, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = turn.Rollback() }()
	lock := func() error {
		ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
		defer cancel()
		_, err := turn.ExecContext(ctx, lockSchema)
		return err
	}
	if err := lock(); err != nil {
		return err
	}
	go func() {
		defer cancel()
		for lock() == nil {
			time.Sleep(lockPatience / 8)
		}
	}()
	if err := p.createSchema(ctx, db); err != nil {
		return err
	}
	if err := migrate(ctx); err != nil {
		return err
	}
	return transact(ctx, db, func(tx *sql.Tx) error { return p.moveVersion1(ctx, tx) })
}

// createSchema looks first, because even IF NOT EXISTS needs the right to create one.
func (p *postgres) createSchema(ctx context.Context, db *sql.DB) error {
	var exists bool
	var role string
	err := db.QueryRowContext(ctx, `SELECT to_regnamespace($1) IS NOT NULL, quote_ident(current_user)`, p.own).Scan(&exists, &role)
	if err != nil || exists {
		return err
	}
	statement := "CREATE SCHEMA " + p.own + " AUTHORIZATION " + role
	if _, err := db.ExecContext(ctx, statement); err != nil {
		return fmt.Errorf("%w; have the database's owner run: %s", err, statement)
	}
	return nil
}

// moveVersion1 takes over the jobs that version 1 of the schema kept in the home schema. River's tables
// there may be another program's too, so they lose only our units, which the upkeep queues again.
// The table of versions stays, and tells a server of that release to keep away.
func (p *postgres) moveVersion1(ctx context.Context, tx *sql.Tx) error {
	home := pgx.Identifier{p.home}.Sanitize()
	var isThere bool
	err := tx.QueryRowContext(ctx, `SELECT count(*) = 2 FROM pg_attribute WHERE NOT attisdropped AND (attrelid, attname::text) IN (
		(to_regclass($1 || '.jobs'), 'share_done'), (to_regclass($1 || '.open_units'), 'reversed'))`, home).Scan(&isThere)
	if err != nil || !isThere || p.home == p.own {
		return err
	}
	_, err = tx.ExecContext(ctx, strings.ReplaceAll(`
		LOCK HOME.jobs, HOME.open_units;
		INSERT INTO jobs SELECT * FROM HOME.jobs ON CONFLICT DO NOTHING;
		INSERT INTO open_units SELECT * FROM HOME.open_units WHERE job_id IN (SELECT id FROM jobs) ON CONFLICT DO NOTHING;
		DELETE FROM HOME.river_job WHERE kind IN ('unit', 'beam') AND max_attempts = 32767 AND args->>'job' ~ '^[A-Z2-7]{26}$';
		DROP TABLE HOME.open_units, HOME.jobs;
		INSERT INTO HOME.jobs_schema (version_id, is_applied) VALUES (2, true)`, "HOME", home))
	return err
}

func (*postgres) isReplaced() bool { return false }

func (p *postgres) close() { p.listener.Close() }
