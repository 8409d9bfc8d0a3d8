package main

import (
	"io"
	"os"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/term"

	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// newLogger writes JSON lines, or plain ones on a terminal.
func newLogger(out io.Writer, levelName string) (zerolog.Logger, error) {
	level, err := zerolog.ParseLevel(strings.ToLower(levelName))
	if err != nil || levelName == "" {
		return zerolog.Logger{}, badInput("--log-level must be debug, info, warn, error or disabled, but is %q", levelName)
	}
	if isTerminal(out) {
		out = zerolog.ConsoleWriter{Out: out, TimeFormat: time.TimeOnly, NoColor: os.Getenv("NO_COLOR") != ""}
	}
	return zerolog.New(out).Level(level).Hook(zerolog.HookFunc(stamp)), nil
}

// stamp adds the time to the millisecond; zerolog's own has whole seconds.
func stamp(line *zerolog.Event, _ zerolog.Level, _ string) {
	const layout = "2006-01-02T15:04:05.000Z07:00"
	line.Str(zerolog.TimestampFieldName, time.Now().UTC().Format(layout))
}

func logTableEvents(log zerolog.Logger) func(tablecache.Event) {
	return func(event tablecache.Event) {
		level := zerolog.InfoLevel
		if event.Err != nil {
			level = zerolog.WarnLevel
		}
		log.WithLevel(level).Str("event", string(event.Kind)).Str("table", event.Table.Name).Int64("bytes", event.Table.Bytes).
			Float64("duration_ms", wire.Milliseconds(event.Took)).Err(event.Err).Msg("table")
	}
}

func isTerminal[Stream any](stream Stream) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}
