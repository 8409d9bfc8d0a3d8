package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/term"

	"slidesolver/internal/solver/tablecache"
	"slidesolver/internal/wire"
)

// severityField repeats the level as Google's log agents read it. Without it,
// they file all of standard error as errors.
const severityField = "severity"

// newLogger writes JSON lines, or plain ones on a terminal. Its owner must close the queue.
func newLogger(out io.Writer, levelName string) (zerolog.Logger, *logQueue, error) {
	level, err := zerolog.ParseLevel(strings.ToLower(levelName))
	if err != nil || levelName == "" {
		return zerolog.Logger{}, nil, badInput("--log-level must be debug, info, warn, error or disabled, but is %q", levelName)
	}
	if isTerminal(out) {
		out = eachLine{zerolog.ConsoleWriter{
			Out: out, TimeFormat: time.TimeOnly, NoColor: os.Getenv("NO_COLOR") != "", FieldsExclude: []string{severityField},
		}}
	}
	queue := newLogQueue(out)
	return zerolog.New(queue).Level(level).Hook(zerolog.HookFunc(stamp)), queue, nil
}

// eachLine is for a writer that takes one line at a time.
type eachLine struct{ out io.Writer }

func (e eachLine) Write(lines []byte) (int, error) {
	for line := range bytes.Lines(lines) {
		if _, err := e.out.Write(line); err != nil {
			return 0, err
		}
	}
	return len(lines), nil
}

// stamp adds the severity, and the time to the millisecond; zerolog's own has whole seconds.
func stamp(line *zerolog.Event, level zerolog.Level, _ string) {
	// Only the standard layouts are quick to format, and none of them has a fixed fraction.
	now, buffer := time.Now().UTC(), [len(time.RFC3339Nano)]byte{}
	text := now.AppendFormat(buffer[:0], time.RFC3339)
	millis := now.Nanosecond() / 1e6
	text = append(text[:len(text)-len("Z")], '.', byte('0'+millis/100), byte('0'+millis/10%10), byte('0'+millis%10), 'Z')
	line.Str(severityField, severity(level)).Bytes(zerolog.TimestampFieldName, text)
}

func severity(level zerolog.Level) string {
	switch level {
	case zerolog.TraceLevel, zerolog.DebugLevel:
		return "DEBUG"
	case zerolog.InfoLevel:
		return "INFO"
	case zerolog.WarnLevel, zerolog.NoLevel: // net/http's own complaints have none
		return "WARNING"
	default:
		return "ERROR"
	}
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
