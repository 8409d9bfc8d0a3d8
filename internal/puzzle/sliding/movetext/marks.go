package movetext

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"unicode"
)

// mark is a part of a text that is set apart as its answer: by a tag, a box, a fence, a JSON key or "Final answer:".
type mark struct {
	text string
	// label is the words that lead up to it, which may say what moves.
	label string
	// mayBeProse is for the marks that also hold other things, as a fence may hold a board.
	mayBeProse bool
}

var (
	tag         = regexp.MustCompile(`(?i)^<(/?)(?:(think|thinking|thought|reasoning)|(?:final[_ -]?)?(?:answer|solution|moves|actions|output)|final)(?: \w+="\w*")?>`)
	key         = regexp.MustCompile(`(?i)^"(?:(?:final_)?(?:answer|solution|moves)" ?:\s*["\[]|\w+" ?: ?"(tiles?|blank)")`)
	box         = regexp.MustCompile(`^\\(?:boxed|fbox) ?\{`)
	fenceInfo   = regexp.MustCompile(`^[\w+-]*[ \t\r]*\n`)
	answerLabel = regexp.MustCompile(`(?i)^(final[ _])?(answer|solution|(?:move )?sequence)\b[*_"]*( ?\([^)\n]*\))?( is\b)?[*_ \t\r]*([:：\n]?)`)
)

// markFinder goes through a text once. Where marks are nested, only the innermost counts.
type markFinder struct {
	*reading
	text  string
	marks []mark
	// open is the mark whose text began at start, and closer is what ends it: one of the bytes
	// <}]"`, a line end for a label, or 0 if none is open. A box or a list ends once its brackets are even.
	open          mark
	start, braces int
	closer        byte
	// A model's thinking holds no answer. spoken is where the text after it begins.
	isThinking, isInFence bool
	spoken                int
	// mover is what a member such as "notation": "tile" says of all marks.
	mover string
}

// findMarks also returns the text to read if there are none.
func (r *reading) findMarks(text string) (marks []mark, unmarked string, err error) {
	const mostMarks, bytesPerWork = 1000, 64
	f := &markFinder{reading: r, text: text}
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '<', '\\', '`', '{', '}', '[', ']', '"', 'f', 'F', 'a', 'A':
			at += max(f.look(at)-1, 0)
		default:
			if at%bytesPerWork != 0 {
				continue
			}
		}
		if err := r.spend(1); err != nil {
			return nil, "", err
		} else if len(f.marks) > mostMarks {
			return nil, "", errors.New("the text has over 1,000 marked answers; give one list of moves")
		}
	}
	if f.isThinking {
		return nil, "", errors.New("the text ends within its thinking, before any answer")
	}
	f.close(len(text))
	for at := range f.marks {
		f.marks[at].label = cmp.Or(f.mover, f.marks[at].label)
	}
	return f.marks, text[f.spoken:], r.stopped
}

// look takes in what opens or closes a mark at this place, if anything does, and returns its length.
func (f *markFinder) look(at int) int {
	const longestTag = len(`<final_solution format="letters">`)
	ahead := opening(f.text[at:])
	switch char := ahead[0]; {
	case char == '<' && strings.Contains(ahead[:min(len(ahead), longestTag)], ">"):
		return f.lookAtTag(at, f.match(tag, ahead))
	case f.isThinking:
	case char == '\\':
		if found := f.match(box, ahead); found != nil {
			f.begin(at, len(found[0]), '}', false)
			return len(found[0])
		}
	case char == '{' || char == '[':
		f.braces++
	case char == '}' || char == ']':
		if f.braces--; f.closer == char && f.braces < 0 {
			f.close(at)
		}
	case char == '"' && f.closer == '"':
		f.close(at)
	case char == '"':
		return f.lookAtKey(at, ahead)
	case strings.HasPrefix(ahead, "```"):
		return f.lookAtFence(at, ahead)
	case hasPrefixFold(ahead, "final") || hasPrefixFold(ahead, "answer"):
		return f.lookAtLabel(at, f.match(answerLabel, ahead))
	}
	return 0
}

// match counts the work of a regular expression, which is that of many words.
func (r *reading) match(pattern *regexp.Regexp, text string) []string {
	r.work += 4 + len(text)/4
	return pattern.FindStringSubmatch(text)
}

func (f *markFinder) lookAtTag(at int, found []string) int {
	if found == nil {
		return 0
	}
	switch closes, isThought := found[1] != "", found[2] != ""; {
	case isThought && closes && !f.isThinking: // the prompt may have held the opening tag
		f.marks, f.closer = nil, 0
		fallthrough
	case isThought:
		f.close(at)
		f.isThinking, f.spoken = !closes, at+len(found[0])
	case f.isThinking:
	case !closes:
		f.begin(at, len(found[0]), '<', false)
	case f.closer != '`':
		f.close(at)
	}
	return len(found[0])
}

// lookAtKey takes the string or the list that a JSON object has for its answer, or a value that says what moves.
func (f *markFinder) lookAtKey(at int, ahead string) int {
	if !strings.Contains(ahead[:min(len(ahead), len(`"final_solution" :`))], ":") {
		return 0
	}
	found := f.match(key, ahead)
	if found == nil {
		return 0
	} else if found[1] != "" {
		f.mover = found[1]
		return len(found[0])
	}
	closer := byte('"')
	if strings.HasSuffix(found[0], "[") {
		closer = ']'
	}
	f.begin(at, len(found[0]), closer, true)
	return len(found[0])
}

func (f *markFinder) lookAtFence(at int, ahead string) int {
	rest := strings.TrimLeft(ahead, "`")
	if f.isInFence = !f.isInFence; !f.isInFence {
		f.close(at)
		return len(ahead) - len(rest)
	}
	if info := f.match(fenceInfo, rest); info != nil && !opensWithMove(info[0]) {
		rest = rest[len(info[0]):]
	}
	f.begin(at, len(ahead)-len(rest), '`', true)
	return len(ahead) - len(rest)
}

// lookAtLabel takes "Final answer:" and "the final answer is" anywhere, and "Answer:" or a heading at the start of a line.
func (f *markFinder) lookAtLabel(at int, found []string) int {
	if found == nil {
		return 0
	}
	before := closing(f.text[:at])
	opensLine := strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], "#*_>-{\" \t\uFEFF") == ""
	isFinal, hasVerb, end := found[1] != "", found[4] != "", strings.Replace(found[5], "：", ":", 1)
	if isFinal && (hasVerb || end == ":") || opensLine && end != "" {
		f.begin(at, len(found[0]), '\n', !isFinal || end != ":")
		f.open.label = found[3]
	}
	return len(found[0])
}

// begin opens a mark. One that is still open is dropped, unless it is a label with an answer of its own.
func (f *markFinder) begin(at, length int, closer byte, mayBeProse bool) {
	label := strings.TrimRight(closing(f.text[:at]), "*_$ \t\r\n")
	if label = label[strings.LastIndexAny(label, "\n.,")+1:]; !strings.HasSuffix(label, ":") {
		label = ""
	}
	if f.closer == '\n' {
		f.close(at)
	}
	f.open, f.start, f.closer, f.braces = mark{label: label, mayBeProse: mayBeProse}, at+length, closer, 0
}

func (f *markFinder) close(at int) {
	if f.closer == 0 {
		return
	}
	if f.open.text = f.text[f.start:at]; f.closer == '\n' {
		f.open.text = f.beforeProse(f.open.text)
	}
	// A label with nothing after it may lead up to another mark.
	if f.closer != '\n' || strings.TrimLeftFunc(opening(f.open.text), isSeparator) != "" || len(f.open.text) > reach {
		f.marks = append(f.marks, f.open)
	}
	f.closer = 0
}

// beforeProse is the part of the text after a label that is its answer: the first sentence or line, and
// those that go on with moves. Prose among those, or that tells of further moves, stays to be refused, so that no list is cut short.
func (r *reading) beforeProse(text string) string {
	end, isInProse, isRetold := 0, false, false
	for at := 0; at < len(text) && r.spend(8) == nil; {
		piece := r.firstSentence(text[at:])
		at += len(piece)
		words := strings.FieldsFunc(opening(piece), isSeparator)
		switch isLead := strings.HasSuffix(strings.TrimRight(closing(piece), "* \r\n"), ":"); {
		case len(words) == 0 && len(piece) <= reach:
			if isInProse {
				return text[:end]
			}
		case end == 0 && isLead && !opensWithMove(piece):
		case end == 0, opensWithMove(piece), len(words) == 1 && !isLead && at-len(piece) == end && !strings.ContainsAny(piece, ".!"):
			end, isInProse = at, false
		case isLead:
			return text[:end]
		case isRetold:
			isInProse = true
		default:
			// The first move that prose names tells "We then go down" from "This moves the blank right and then down".
			lead := r.throughFirstMove(piece)
			if r.match(furtherMove, lead) != nil {
				return text[:at]
			}
			isInProse, isRetold = true, lead != ""
		}
	}
	return text[:end]
}

var (
	// moveInProse has a first group for "the bottom right" and "that is right", which are none.
	moveInProse = regexp.MustCompile(`\b(?:(?i:((?:top|bottom|upper|lower|is|all)[ -])?(?:up|down|left|right)(?:wards?)?|(?:move|slide) (?:tile )?\d+)|[UDLR]+)\b`)
	furtherMove = regexp.MustCompile(`(?i)\b(?:then|next|now|after(?:wards?| that| this| which)|finally|lastly|followed|also|again|still|(?:we|you)(?: \w+){0,2} (?:go|move|slide))\b`)
)

// throughFirstMove is the start of a sentence up to the end of the first move that it names, or "".
func (r *reading) throughFirstMove(sentence string) string {
	r.work += len(opening(sentence))
	for _, at := range moveInProse.FindAllStringSubmatchIndex(opening(sentence), -1) {
		if at[2] < 0 {
			return sentence[:at[1]]
		}
	}
	return ""
}

// firstSentence ends after a line, after a full stop that a capital follows, or before ", which".
func (r *reading) firstSentence(text string) string {
	for i := 0; i < len(text) && (i%64 != 0 || r.spend(1) == nil); i++ {
		switch {
		case text[i] == '\n':
			return text[:i+1]
		case text[i] == '.' && i+2 < len(text) && text[i+1] == ' ' && unicode.IsUpper(rune(text[i+2])):
			return text[:i+2]
		case text[i] == ',' && i > 0 && strings.HasPrefix(text[i:], ", which "):
			return text[:i]
		}
	}
	return text
}

// opensWithMove reports that the first word that is no filler is a move or a number.
func opensWithMove(text string) bool {
	for word := range strings.FieldsFuncSeq(opening(text), isSeparator) {
		_, _, isArrow := cutArrow(word)
		_, _, isNumber := cutNumber(word)
		if isArrow || isNumber || isDirection(word) || isLetters(word) {
			return true
		} else if roleOf(word) == unknown {
			return false
		}
	}
	return false
}
