package wire

import (
	"bytes"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Wording turns messages, which are written for the routes, into a command's. It
// has each field's flag by the field's name. Nil leaves messages as they are.
type Wording map[string]string

var (
	// quoted finds the caller's own text, of which an excerpt may lack the end.
	quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*(?:"|\\?$)`)
	// A name of one word is also plain English, as in "the goal has 3 rows". It
	// stands for the field only as a clause's subject, or as what to give or try.
	fieldMention = regexp.MustCompile(`\b[a-z]+(?:_[a-z]+)+\b` +
		`|(?:^|, and |, but |; )[a-z]+ (?:is|must|needs|x)\b` +
		`|\b(?:give|leave out|takes no|with no|or a larger|or a|try a larger) [a-z]+(?: or [a-z]+)?\b` +
		`|\b(?:try|under) the [a-z]+\b`)
	mentionedWord = regexp.MustCompile(`(?:the )?[a-z_]+`)
	routeWords    = strings.NewReplacer("/batch or slidesolver batch", "slidesolver batch", "/batch", "slidesolver batch",
		"/solve", "slidesolver solve", "the body", "the input", "The body", "The input", "this server", "this process")
)

// For leaves out the fields that the input's own JSON sets, since no flag is at fault for those.
func (w Wording) For(input Input) Wording {
	w = maps.Clone(w)
	maps.DeleteFunc(w, func(name, _ string) bool {
		return bytes.Contains(input.Body, []byte(`"`+name+`"`)) &&
			!slices.ContainsFunc(input.Flags, func(flag Flag) bool { return flag.Name == name && !flag.IsDefault })
	})
	return w
}

// Text rewords a message, but nothing that it quotes.
func (w Wording) Text(message string) string {
	if w == nil || message == "" {
		return message
	}
	reword := func(words string) string {
		return routeWords.Replace(fieldMention.ReplaceAllStringFunc(words, w.mention))
	}
	var reworded strings.Builder
	done := 0
	for _, quote := range quoted.FindAllStringIndex(message, -1) {
		reworded.WriteString(reword(message[done:quote[0]]) + message[quote[0]:quote[1]])
		done = quote[1]
	}
	return reworded.String() + reword(message[done:])
}

func (w Wording) mention(words string) string {
	return mentionedWord.ReplaceAllStringFunc(words, func(word string) string {
		if flag, isField := w[strings.TrimPrefix(word, "the ")]; isField {
			return flag
		}
		return word
	})
}

// Error rewords an error about an input. If a flag is at fault, the detail names it.
func (w Wording) Error(err *Error, input Input) *Error {
	if w = w.For(input); err.Code == UnknownField {
		return err // it lists the names that JSON may use
	}
	reworded := *err
	reworded.Detail = w.Text(err.Detail)
	isGiven := slices.ContainsFunc(input.Flags, func(flag Flag) bool { return flag.Name == err.Field })
	if flag := w[err.Field]; isGiven && !strings.Contains(reworded.Detail, flag) {
		reworded.Detail = flag + ": " + reworded.Detail
	}
	return &reworded
}
